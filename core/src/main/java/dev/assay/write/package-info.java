/** What a dialect implements so that loads and history can write to its database. */
package dev.assay.write;
