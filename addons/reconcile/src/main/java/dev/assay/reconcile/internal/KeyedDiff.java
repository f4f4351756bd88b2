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
 * Finds the rows that differ, by key. Groups rows by a prefix of the key's hash, and splits the
 * ranges whose checksums differ until few keys are left to list.
 */
final class KeyedDiff {
  private final DiffQueries source;
  private final DiffQueries target;
  private final List<ColumnPair> key;
  private final List<ColumnPair> columns;
  private final SplitLimits limits;
  private final int samples;

  KeyedDiff(SameRows rule, Sides sides, SplitLimits limits) {
    this.key = rule.key().stream().map(sides::pair).distinct().toList();
    this.columns = Stream.concat(key.stream(), sides.compared().stream()).distinct().toList();
    this.source = new DiffQueries(sides.source(), sides, key, columns);
    this.target = new DiffQueries(sides.target(), sides, key, columns);
    this.limits = limits;
    this.samples =
        Math.min(sides.source().database().samples(), sides.target().database().samples());
  }

  ExpectationResult evaluate(String table, Check check, long sourceRows) {
    Differences differences = new Differences(samples);
    HashRanges listed = find(differences);
    long failing = differences.failingRows();
    Verdict verdict = check.judge(failing, sourceRows + differences.surplus());
    String message =
        failing == 0 ? "no differing rows" : verdict.message() + ": " + differences.byKind();
    ExpectationResult result = ExpectationResult.of(table, check, verdict.withMessage(message));
    try {
      DiffSampler sampler = new DiffSampler(key.size(), columns, listed);
      return result.withSamples(sampler.of(differences.examples(), source, target));
    } catch (CheckException failure) {
      // The counts stand even if time runs out before the samples are read.
      return result.withMessage(message + "; the samples could not be read");
    }
  }

  /** Collects the differences, and returns the ranges whose keys were listed to find them. */
  private HashRanges find(Differences differences) {
    HashRanges first = split(HashRanges.ALL, limits.firstDigits());
    HashRanges ranges = narrowed(first);
    if (!ranges.prefixes().isEmpty()) {
      KeyMerge.run(source, target, ranges, ranges.keys() <= limits.fewKeys(), differences);
    }
    // At READ COMMITTED a difference can move to a range that has been found equal.
    if (!first.prefixes().isEmpty() && differences.failingRows() == 0) {
      throw new CheckException(
          "the rows changed while they were compared; reconcile outside your transaction, or at REPEATABLE READ");
    }
    return ranges;
  }

  private HashRanges narrowed(HashRanges first) {
    HashRanges ranges = first;
    while (true) {
      int further = limits.furtherDigits(ranges.prefixes().size(), ranges.keys());
      if (further == 0) {
        return ranges;
      }
      HashRanges finer = split(ranges, ranges.digits() + further);
      if (finer.prefixes().size() > limits.mostRanges()) {
        return ranges;
      }
      ranges = finer;
    }
  }

  private HashRanges split(HashRanges ranges, int digits) {
    Map<String, RangeTotals> inSource = source.split(ranges, digits);
    // A key that the target repeats is repeated in the source too, or else their checksums differ.
    // Later splits do count its keys, or they would go on splitting one that has many rows.
    Map<String, RangeTotals> inTarget =
        ranges.equals(HashRanges.ALL)
            ? target.splitRows(ranges, digits)
            : target.split(ranges, digits);
    Set<String> prefixes = new TreeSet<>(inSource.keySet());
    prefixes.addAll(inTarget.keySet());
    List<String> differing = new ArrayList<>();
    long keys = 0;
    for (String prefix : prefixes) {
      RangeTotals first = inSource.getOrDefault(prefix, RangeTotals.EMPTY);
      RangeTotals second = inTarget.getOrDefault(prefix, RangeTotals.EMPTY);
      if (!first.equals(second)
          || first.rows() != first.keys()
          || prefix.equals(RowHash.NULL_KEY)) {
        differing.add(prefix);
        keys += Math.max(first.keys(), second.keys());
      }
    }
    return new HashRanges(digits, differing, keys);
  }
}
