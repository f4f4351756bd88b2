/** The interfaces of row, set, aggregate and schema rules. Implement one to add a kind of check. */
package dev.assay.rule;
