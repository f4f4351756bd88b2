package dev.assay.postgres;

import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.ArrayList;
import java.util.List;

/** Skips the test for NaN beside an upper bound: PostgreSQL puts NaN above every number. */
final class ImpliedNotNan {
  private ImpliedNotNan() {}

  static List<Expr> dropFrom(List<Expr> conjuncts) {
    List<Expr> kept = new ArrayList<>(conjuncts);
    for (Expr conjunct : conjuncts) {
      if (conjunct instanceof Expr.Compare bound
          && (bound.comparison() == Comparison.LESS || bound.comparison() == Comparison.AT_MOST)
          && bound.right() instanceof Expr.Literal) {
        kept.remove(SqlFunction.IS_NAN.of(bound.left()).not());
      }
    }
    return kept;
  }
}
