package dev.assay.postgres;

import dev.assay.catalog.Table;
import dev.assay.catalog.TypeFamily;
import dev.assay.dialect.QueryStrategy.OrphanTest;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import java.util.List;
import java.util.Optional;

/**
 * Speeds up a foreign key check. Where a small parent holds every integer from its least to its
 * greatest, as a table of serial ids often does, the orphans are just the children outside that
 * range, and the shared scan counts them. With a gap, every child is looked up.
 */
final class GaplessParent {
  /** Counting the parent's distinct keys pays only if it is much the smaller table. */
  private static final int LEAST_SIZE_RATIO = 10;

  private GaplessParent() {}

  static Optional<OrphanTest> orphanTest(
      Table children, List<Field> key, Rows parents, List<Field> parentKey) {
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
    // In the shared scan, a mistaken name in a condition on the parents could be a child's column.
    boolean wholeParent = parents.select(List.of()).where().equals(Constant.TRUE);
    if (!oneInteger || !smallParent || !wholeParent) {
      return Optional.empty();
    }
    Expr id = parentKey.get(0).value();
    Expr outside =
        Expr.template(
            "{0} NOT BETWEEN {1} AND {2}",
            key.get(0).value(),
            of(parents, Aggregation.MIN.of(id)),
            of(parents, Aggregation.MAX.of(id)));
    // Most gaps show in the plain count, which needs no sort.
    Expr range = Expr.template("CAST(MAX({0}) AS NUMERIC) - MIN({0}) + 1", id);
    Expr gapless =
        Aggregation.COUNT
            .of(id)
            .is(Comparison.AT_LEAST, range)
            .then(of(parents, Aggregation.COUNT_DISTINCT.of(id)).equalTo(range));
    return Optional.of(
        new OrphanTest(outside, Expr.template("{0} IS NOT TRUE", of(parents, gapless))));
  }

  private static Expr of(Rows parents, Expr aggregate) {
    return new Expr.Subquery(parents.select(List.of(aggregate)));
  }
}
