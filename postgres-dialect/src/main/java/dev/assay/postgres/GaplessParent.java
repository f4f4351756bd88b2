package dev.assay.postgres;

import dev.assay.catalog.Table;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import java.util.List;

/**
 * Speeds up a foreign key check. Where a small parent holds every integer from its least to its
 * greatest, as a table of serial ids often does, a child in that range needs no look-up. With a
 * gap, every child is looked up.
 */
final class GaplessParent {
  /** Counting the parent's distinct keys pays only if it is much the smaller table. */
  private static final int LEAST_SIZE_RATIO = 10;

  private GaplessParent() {}

  static Expr mayBeOrphan(Table children, List<Field> key, Rows parents, List<Field> parentKey) {
    boolean oneInteger =
        key.size() == 1
            && key.get(0).family() == TypeFamily.INTEGER
            && parentKey.get(0).family() == TypeFamily.INTEGER;
    boolean smallParent =
        LargeTable.of(children)
            .filter(
                large ->
                    parents.table().facts() instanceof PostgresCatalog.SmallTable
                        || LargeTable.of(parents.table())
                            .filter(parent -> parent.bytes() * LEAST_SIZE_RATIO <= large.bytes())
                            .isPresent())
            .isPresent();
    if (!oneInteger || !smallParent) {
      return Constant.TRUE;
    }
    Expr id = parentKey.get(0).value();
    Expr gapless =
        Expr.template("COUNT(DISTINCT {0}) - 1 = CAST(MAX({0}) AS NUMERIC) - MIN({0})", id);
    Expr least = new Expr.Subquery(parents.select(List.of(Aggregation.MIN.of(id))));
    Expr greatest =
        new Expr.Subquery(parents.select(List.of(gapless.then(Aggregation.MAX.of(id)))));
    return Expr.template(
        "({0} BETWEEN {1} AND {2}) IS NOT TRUE", key.get(0).value(), least, greatest);
  }
}
