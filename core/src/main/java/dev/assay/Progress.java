package dev.assay;

/**
 * Tells a listener that a run is about to send one of its statements.
 *
 * @param table the suite's name
 * @param done how many of its statements have finished
 * @param total how many it planned
 */
public record Progress(String table, int done, int total, String sql) {}
