package dev.assay.profile;

import java.util.OptionalLong;

/**
 * What a scan of a table or view would take.
 *
 * @param rows the planner's or the catalog's estimate, if it has one
 * @param isCheap whether a tool may scan it without being asked: it gives and reads at most
 *     1,000,000 rows, and scans are neither billed nor queued with others'
 */
public record ScanEstimate(OptionalLong rows, boolean isCheap) {}
