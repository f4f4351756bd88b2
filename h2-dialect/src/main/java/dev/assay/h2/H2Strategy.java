package dev.assay.h2;

import dev.assay.dialect.QueryStrategy;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.util.Lists;
import java.util.List;

/**
 * Finds orphans with a window function, which reads each side once. H2 has no hash join, and runs a
 * subquery again for every row as soon as it reads the clock or anyone writes to its table.
 */
final class H2Strategy implements QueryStrategy {
  private static final String PARENT_MARK = "parent_mark";
  private static final String PARENTS = "parents";

  @Override
  public Limits limits() {
    return Limits.of(800, 4_000_000);
  }

  @Override
  public Select withoutParent(
      Select children, List<Expr> childKey, Source parents, List<Expr> parentKey) {
    Source.Derived child = (Source.Derived) children.from();
    List<Expr> columns =
        child.select().items().stream()
            .map(item -> Expr.name(child.alias(), ((Expr.As) item).label()))
            .toList();
    List<Expr> parentColumns =
        columns.stream()
            .map(childKey::indexOf)
            .map(part -> part < 0 ? Constant.NULL : parentKey.get(part))
            .toList();
    Source both =
        new Source.Union(
            List.of(
                Select.of(Lists.with(columns, Constant.NULL.as(PARENT_MARK)), child),
                Select.of(Lists.with(parentColumns, Expr.literal(1)), parents)),
            child.alias());
    Expr count =
        new Expr.Window(Aggregation.COUNT.of(Expr.name(PARENT_MARK)), childKey, List.of(), "");
    return Select.of(
            children.items(),
            Select.of(Lists.with(columns, count.as(PARENTS)), both).as(child.alias()))
        .where(children.where())
        .where(Expr.name(PARENTS).is(Comparison.EQUAL, Expr.literal(0)));
  }
}
