package dev.assay.reconcile.internal;

/**
 * The rows that one side has for one key.
 *
 * @param hash of the key
 * @param rowHash the least hash of these rows
 * @param offset how many rows of the same hash range sort before them
 */
record KeyRows(String hash, long rows, long rowHash, long offset) {
  static KeyRows absent(String hash) {
    return new KeyRows(hash, 0, 0, 0);
  }
}
