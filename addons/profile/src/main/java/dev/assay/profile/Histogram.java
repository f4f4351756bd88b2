package dev.assay.profile;

import java.util.List;

/**
 * How many of a column's values lie in each of some ranges. NULL, NaN and infinities are in none.
 *
 * @param bins in ascending order, from the profile's least value to its greatest
 */
public record Histogram(List<Histogram.Bin> bins) {
  /**
   * The values from {@code low} up to, but without, {@code high}. The last bin includes its {@code
   * high}, and a bin whose edges are equal holds just that value. Edges have the Java type of the
   * column's values.
   */
  public record Bin(Object low, Object high, long rows) {}

  /** Copies the bins. */
  public Histogram {
    bins = List.copyOf(bins);
  }
}
