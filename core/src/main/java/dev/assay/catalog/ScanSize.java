package dev.assay.catalog;

/**
 * How much a scan of a table or view would do, by the database's own estimates.
 *
 * @param rows the rows that it would give
 * @param rowsRead the rows that it would read or make on the way, which for a view can be far more
 * @param isFree whether all that it reads is counted here, and is neither billed nor queued with
 *     others' queries
 */
public record ScanSize(long rows, long rowsRead, boolean isFree) {}
