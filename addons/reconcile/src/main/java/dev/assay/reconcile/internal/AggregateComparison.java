package dev.assay.reconcile.internal;

import dev.assay.rule.Verdict;
import dev.assay.sql.Expr;
import java.util.Optional;

/** A check that compares one aggregate of each side. Such checks share a statement. */
public sealed interface AggregateComparison extends TwoTableRule
    permits SameCount, SameSum, SameChecksum {
  /** The aggregate to measure on one side. */
  Expr aggregate(Side side, Sides sides);

  /** Compares the two values, each of which is empty for NULL. */
  Verdict judge(Optional<Number> source, Optional<Number> target, Sides sides);

  default Verdict evaluate(Sides sides) {
    Expr source = aggregate(sides.source(), sides);
    Expr target = aggregate(sides.target(), sides);
    return judge(sides.source().valueOf(source), sides.target().valueOf(target), sides);
  }
}
