package dev.assay.reconcile.internal;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Sample;
import dev.assay.catalog.CheckException;
import dev.assay.rule.Verdict;
import java.util.Optional;

/** Evaluates {@code sameRowsBy}: by a join where that is possible, and else by hashes. */
record KeyedDiff(String table, Check check, Sides sides, SplitLimits limits) {
  ExpectationResult evaluate(SameRows rule) {
    DiffColumns columns = DiffColumns.of(rule, sides);
    int samples =
        Math.min(sides.source().database().samples(), sides.target().database().samples());
    Optional<Differences<Sample>> joined =
        rule.margins().isEmpty() ? new JoinDiff(sides, columns).find(samples) : Optional.empty();
    if (joined.isPresent()) {
      return judge(joined.get(), sides.source().rowCount()).withSamples(joined.get().examples());
    }
    HashDiff diff =
        new HashDiff(sides, columns, Margins.of(rule.margins(), sides, columns), limits);
    HashDiff.Found found = diff.find(samples);
    ExpectationResult result = judge(found.differences(), found.sourceRows());
    try {
      return result.withSamples(diff.samples(found));
    } catch (CheckException failure) {
      // The counts stand even if time runs out before the samples are read.
      return result.withMessage(result.message() + "; the samples could not be read");
    }
  }

  private ExpectationResult judge(Differences<?> differences, long sourceRows) {
    long failing = differences.failingRows();
    Verdict verdict = check.judge(failing, sourceRows + differences.surplus());
    String message =
        failing == 0 ? "no differing rows" : verdict.message() + ": " + differences.byKind();
    return ExpectationResult.of(table, check, verdict.withMessage(message));
  }
}
