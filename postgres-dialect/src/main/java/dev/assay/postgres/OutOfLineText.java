package dev.assay.postgres;

/**
 * In a row of more than about 2 kB, PostgreSQL stores even texts of 24 bytes out of line. Sorts and
 * hashes then carry a pointer, and each comparison or function looks the text up again.
 */
final class OutOfLineText {
  /**
   * Appending nothing gives the same text, in memory. A long one stays a pointer, or sorts would
   * spill it to disk. Its length is in the pointer.
   */
  static final String FETCHED = "CASE WHEN OCTET_LENGTH({0}) <= 1000 THEN {0} || '' ELSE {0} END";

  private OutOfLineText() {}
}
