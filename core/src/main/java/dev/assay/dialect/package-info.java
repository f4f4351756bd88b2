/** What a dialect implements so that checks can run on its database. */
package dev.assay.dialect;
