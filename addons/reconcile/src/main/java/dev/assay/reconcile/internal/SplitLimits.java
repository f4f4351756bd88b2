package dev.assay.reconcile.internal;

/**
 * Decides when a keyed diff stops splitting hash ranges and lists their keys.
 *
 * @param firstDigits the hex digits of the first ranges, of which there are 16 to that power
 * @param mostRanges the most ranges that a statement names in its condition
 * @param fewKeys up to this many keys are cheaper to list than to scan for again, and are held in
 *     memory
 */
public record SplitLimits(int firstDigits, int mostRanges, long fewKeys) {
  public static final SplitLimits DEFAULT = new SplitLimits(3, 4_096, 20_000);

  /** The checksums of both sides' parts are held in memory. */
  private static final int MOST_PARTS = 32_768;

  /** How many digits to add to the suffixes of these ranges; 0 to list their keys instead. */
  int furtherDigits(int ranges, long keys) {
    if (keys <= fewKeys || ranges > mostRanges / 2) {
      return 0;
    }
    // A split pays only if its parts are fewer than the keys, by a wide margin.
    long mostParts = Math.min(MOST_PARTS, keys / 4);
    return ranges * 256L <= mostParts ? 2 : ranges * 16L <= mostParts ? 1 : 0;
  }
}
