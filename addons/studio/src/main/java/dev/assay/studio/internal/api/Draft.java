package dev.assay.studio.internal.api;

/**
 * The contract that the page has open. The page holds its text, so no edit depends on the server or
 * the database.
 *
 * @param table the index of the table that is shown
 */
record Draft(String path, String text, int table) {}
