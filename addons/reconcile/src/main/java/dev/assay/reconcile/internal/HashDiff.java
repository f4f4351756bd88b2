package dev.assay.reconcile.internal;

import dev.assay.Sample;
import dev.assay.catalog.CheckException;
import dev.assay.reconcile.internal.DiffQueries.RangeTotals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the rows that differ without bringing the sides together. Groups rows by a suffix of the
 * key's hash, and splits the ranges whose checksums differ until few keys are left to list.
 */
final class HashDiff {
  /**
   * The differences, and the ranges whose keys were listed to find them.
   *
   * @param sourceRows those that were compared. Without a snapshot, another count may be far
   *     greater
   */
  record Found(Differences<Difference> differences, HashRanges listed, long sourceRows) {}

  private final Sides sides;
  private final DiffColumns columns;
  private final Margins margins;
  private final SplitLimits limits;
  private final DiffQueries source;
  private final DiffQueries target;

  HashDiff(Sides sides, DiffColumns columns, Margins margins, SplitLimits limits) {
    this.sides = sides;
    this.columns = columns;
    this.margins = margins;
    this.limits = limits;
    this.source = new DiffQueries(sides.source(), sides, columns, margins);
    this.target = new DiffQueries(sides.target(), sides, columns, margins);
  }

  Found find(int samples) {
    // A key that the target repeats is repeated in the source too, or else their checksums differ.
    // Later splits do count its keys, or they would go on splitting one that has many rows.
    int digits = limits.firstDigits();
    Both<Map<Long, RangeTotals>> first =
        sides.read(
            () -> source.split(HashRanges.ALL, digits),
            () -> target.splitRows(HashRanges.ALL, digits));
    HashRanges ranges = narrowed(differing(first, digits));
    Differences<Difference> differences = new Differences<>(samples);
    KeyMerge merge = new KeyMerge(margins, differences);
    if (!ranges.suffixes().isEmpty()) {
      merge.run(
          sides, new Both<>(source, target), ranges, source.weight(ranges) <= limits.fewKeys());
    }
    RangeTotals inSource = RangeTotals.of(first.source().values());
    // Without a snapshot, a difference can move to a range that has been found equal.
    if (differences.failingRows() == 0
        && !merge.explains(inSource, RangeTotals.of(first.target().values()))) {
      throw new CheckException("the rows changed while they were compared; " + advice());
    }
    return new Found(differences, ranges, inSource.rows());
  }

  private String advice() {
    return sides.source().database().ownsTransaction()
            && sides.target().database().ownsTransaction()
        ? "reconcile while nothing writes to them"
        : "reconcile outside your transaction, or at REPEATABLE READ";
  }

  List<Sample> samples(Found found) {
    return new DiffSampler(columns, margins, found.listed())
        .of(found.differences().examples(), sides, source, target);
  }

  private HashRanges narrowed(HashRanges first) {
    HashRanges ranges = first;
    while (true) {
      int further = limits.furtherDigits(ranges.suffixes().size(), ranges.keys());
      if (further == 0) {
        return ranges;
      }
      HashRanges finer = split(ranges, ranges.digits() + further);
      if (finer.suffixes().size() > limits.mostRanges()) {
        return ranges;
      }
      ranges = finer;
    }
  }

  private HashRanges split(HashRanges ranges, int digits) {
    return differing(
        sides.read(() -> source.split(ranges, digits), () -> target.split(ranges, digits)), digits);
  }

  private static HashRanges differing(Both<Map<Long, RangeTotals>> totals, int digits) {
    Set<Long> suffixes = new TreeSet<>(totals.source().keySet());
    suffixes.addAll(totals.target().keySet());
    List<Long> differing = new ArrayList<>();
    long keys = 0;
    for (long suffix : suffixes) {
      RangeTotals first = totals.source().getOrDefault(suffix, RangeTotals.EMPTY);
      RangeTotals second = totals.target().getOrDefault(suffix, RangeTotals.EMPTY);
      if (!first.equals(second) || first.rows() != first.keys()) {
        differing.add(suffix);
        keys += Math.max(first.keys(), second.keys());
      }
    }
    return new HashRanges(digits, differing, keys);
  }
}
