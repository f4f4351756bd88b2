package dev.assay.internal.checks;

import dev.assay.rule.Description;
import dev.assay.rule.Field;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import java.util.List;

/** Values lie in a range. */
public record InRange(String column, Range range) implements RowRule {
  @Override
  public Description describe() {
    Description limits = range.description();
    return Description.of(
        limits.kind(), List.of(column), limits.text(), limits.arguments().toArray());
  }

  @Override
  public Expr holds(Rows row) {
    Field field = row.column(column);
    return Expr.allOf(
        range.limits().stream().map(limit -> field.is(limit.comparison(), limit.bound())).toList());
  }
}
