package dev.assay.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.catalog.CheckException;
import dev.assay.reconcile.internal.DiffQueries.RangeTotals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A merge join of both sides' keys in the order of their hashes, in constant memory. */
final class KeyMerge {
  private final Margins margins;
  private final Differences<Difference> differences;
  private BigInteger checksumGap = BigInteger.ZERO;
  private long sharedNumbers;
  private @Nullable KeyRows last;

  KeyMerge(Margins margins, Differences<Difference> differences) {
    this.margins = margins;
    this.differences = differences;
  }

  void run(Sides sides, Both<DiffQueries> queries, HashRanges ranges, boolean fitsInMemory) {
    try (KeyBuffer source = new KeyBuffer(fitsInMemory);
        KeyBuffer target = new KeyBuffer(fitsInMemory)) {
      sides.read(
          () -> source.fill(queries.source(), ranges), () -> target.fill(queries.target(), ranges));
      merge(source, target);
    } catch (IOException | UncheckedIOException failure) {
      throw new CheckException(
          "so many rows differ that their hashes need a temporary file, which failed: " + failure);
    }
  }

  /**
   * Whether the keys, of which none failed, account for all that the sides' totals showed. Values
   * within a margin change the checksum, and keys that share a number look like one that repeats.
   */
  boolean explains(RangeTotals source, RangeTotals target) {
    return source.rows() == target.rows()
        && source.rows() - source.keys() == sharedNumbers
        && source.checksum().subtract(target.checksum()).equals(checksumGap);
  }

  private void merge(KeyBuffer source, KeyBuffer target) {
    KeyRows inSource = source.next();
    KeyRows inTarget = target.next();
    while (inSource != null || inTarget != null) {
      int order =
          inSource == null ? 1 : inTarget == null ? -1 : KeyRows.ORDER.compare(inSource, inTarget);
      KeyRows key = requireNonNull(order <= 0 ? inSource : inTarget);
      compare(
          order <= 0 ? key : key.absent(), order >= 0 ? requireNonNull(inTarget) : key.absent());
      inSource = order <= 0 ? source.next() : inSource;
      inTarget = order >= 0 ? target.next() : inTarget;
    }
  }

  private void compare(KeyRows source, KeyRows target) {
    if (last != null && KeyRows.ORDER.compare(last, source) >= 0) {
      throw new CheckException("the database's collation does not sort hex digits in their order");
    }
    sharedNumbers += last != null && last.number() == source.number() ? 1 : 0;
    checksumGap = checksumGap.add(BigInteger.valueOf(source.rowHash() - target.rowHash()));
    last = source;
    Difference.between(source, target, margins)
        .ifPresent(
            difference -> {
              differences.count(difference.kind(), source.rows(), target.rows());
              differences.offer(difference.kind(), difference);
            });
  }
}
