package dev.assay.reconcile.internal;

import java.util.Comparator;
import java.util.List;

/**
 * The rows that one side has for one key.
 *
 * @param number a hash of the key, which decides its range. In a large table two keys may share one
 * @param hash the MD5 of the key, which identifies it
 * @param rowHash the least hash of these rows
 * @param offset how many rows of the same hash range sort before them
 * @param values what {@link Margins} needs to know of the row
 */
record KeyRows(
    long number, String hash, long rows, long rowHash, long offset, List<String> values) {
  /** The number of every key with a NULL part. */
  static final long NULL_KEY = -1;

  static final Comparator<KeyRows> ORDER =
      Comparator.comparingLong(KeyRows::number).thenComparing(KeyRows::hash);

  /** This key on a side that lacks it. */
  KeyRows absent() {
    return new KeyRows(number, hash, 0, 0, 0, List.of());
  }
}
