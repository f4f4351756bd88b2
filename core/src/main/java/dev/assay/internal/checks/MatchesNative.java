package dev.assay.internal.checks;

import dev.assay.rule.Description;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.Text;
import java.util.List;

/** A pattern in the database's own syntax is found in each value. */
public record MatchesNative(String column, String pattern) implements RowRule {
  @Override
  public Description describe() {
    return Description.of(
        "matchesNative", List.of(column), "matches native " + Text.cut(pattern), pattern);
  }

  @Override
  public Expr holds(Rows row) {
    return SqlFunction.MATCHES_NATIVE.of(row.column(column).text(), Expr.literal(pattern));
  }
}
