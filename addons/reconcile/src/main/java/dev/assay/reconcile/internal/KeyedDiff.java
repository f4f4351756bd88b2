package dev.assay.reconcile.internal;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.catalog.CheckException;
import dev.assay.reconcile.internal.DiffQueries.RangeTotals;
import dev.assay.rule.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds the rows that differ, by key. Groups rows by a suffix of the key's hash, and splits the
 * ranges whose checksums differ until few keys are left to list.
 */
final class KeyedDiff {
  private final Sides sides;
  private final Margins margins;
  private final DiffQueries source;
  private final DiffQueries target;
  private final List<ColumnPair> key;
  private final List<ColumnPair> columns;
  private final SplitLimits limits;
  private final int samples;

  KeyedDiff(SameRows rule, Sides sides, SplitLimits limits) {
    this.key = rule.key().stream().map(sides::pair).distinct().toList();
    this.columns = Stream.concat(key.stream(), sides.compared().stream()).distinct().toList();
    this.sides = sides;
    this.margins = Margins.of(rule.margins(), sides, key, columns);
    this.source = new DiffQueries(sides.source(), sides, key, columns, margins);
    this.target = new DiffQueries(sides.target(), sides, key, columns, margins);
    this.limits = limits;
    this.samples =
        Math.min(sides.source().database().samples(), sides.target().database().samples());
  }

  ExpectationResult evaluate(String table, Check check, long sourceRows) {
    Differences differences = new Differences(samples, margins);
    HashRanges listed = find(differences);
    long failing = differences.failingRows();
    Verdict verdict = check.judge(failing, sourceRows + differences.surplus());
    String message =
        failing == 0 ? "no differing rows" : verdict.message() + ": " + differences.byKind();
    ExpectationResult result = ExpectationResult.of(table, check, verdict.withMessage(message));
    try {
      DiffSampler sampler = new DiffSampler(key.size(), columns, margins, listed);
      return result.withSamples(sampler.of(differences.examples(), sides, source, target));
    } catch (CheckException failure) {
      // The counts stand even if time runs out before the samples are read.
      return result.withMessage(message + "; the samples could not be read");
    }
  }

  /** Collects the differences, and returns the ranges whose keys were listed to find them. */
  private HashRanges find(Differences differences) {
    // A key that the target repeats is repeated in the source too, or else their checksums differ.
    // Later splits do count its keys, or they would go on splitting one that has many rows.
    int digits = limits.firstDigits();
    Both<Map<Long, RangeTotals>> first =
        sides.read(
            () -> source.split(HashRanges.ALL, digits),
            () -> target.splitRows(HashRanges.ALL, digits));
    HashRanges ranges = narrowed(differing(first, digits));
    if (!ranges.suffixes().isEmpty()) {
      boolean fitsInMemory = source.weight(ranges) <= limits.fewKeys();
      KeyMerge.run(sides, new Both<>(source, target), ranges, fitsInMemory, differences);
    }
    // At READ COMMITTED a difference can move to a range that has been found equal.
    if (differences.failingRows() == 0
        && !differences.explain(
            RangeTotals.of(first.source().values()), RangeTotals.of(first.target().values()))) {
      throw new CheckException(
          "the rows changed while they were compared; reconcile outside your transaction, or at REPEATABLE READ");
    }
    return ranges;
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
