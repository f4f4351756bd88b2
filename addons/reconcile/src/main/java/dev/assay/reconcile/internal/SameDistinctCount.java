package dev.assay.reconcile.internal;

import dev.assay.rule.Description;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;

/** A column has as many different values on both sides. */
public record SameDistinctCount(String column) implements Total {
  @Override
  public Description describe() {
    return new Description(
        "sameDistinctCount", List.of(column), List.of(), "same distinct count of " + column);
  }

  /** Counts hashes, which neither a collation nor a key that Redshift trusts can merge. */
  @Override
  public Tally tally(Sides sides) {
    Pair pair = sides.pair(column);
    return Tally.ofCounts(
        sides,
        side ->
            Expr.template(
                "COUNT(DISTINCT {0})", SqlFunction.MD5.of(Canonical.of(pair, side, sides))),
        "distinct value");
  }
}
