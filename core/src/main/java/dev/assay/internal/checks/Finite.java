package dev.assay.internal.checks;

import dev.assay.rule.Description;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;

/** No number is NaN or infinite. */
public record Finite(String column) implements RowRule {
  @Override
  public Description describe() {
    return Descriptions.of("finite", List.of(column));
  }

  @Override
  public Expr holds(Rows row) {
    return SqlFunction.IS_FINITE.of(Numbers.column(row, column).value());
  }
}
