package dev.assay.profile.internal.scan;

import dev.assay.profile.Form;

/** A statistic in the select list of a profile's query, and the key under which it is read. */
sealed interface ColumnStat {
  /** The statistics that take no argument. */
  enum Basic implements ColumnStat {
    COLUMN_INDEX,
    /** A top value's rank, or 0 for the row that sums up all other values. */
    RANK,
    ROWS,
    PRESENT,
    DISTINCT,
    /** The values that occur exactly once. */
    SEEN_ONCE,
    FINITE,
    MIN,
    MAX,
    /** This result row's contribution to the mean. */
    MEAN,
    NEGATIVE,
    SHORTEST,
    LONGEST,
    CHARACTERS,
    FEWEST_BYTES,
    MOST_BYTES
  }

  /**
   * The result row's least value at or above the percentile. The column's is the least of these.
   */
  record Percentile(int percent) implements ColumnStat {}

  /** The rows whose text has a form. */
  record OfForm(Form form) implements ColumnStat {}
}
