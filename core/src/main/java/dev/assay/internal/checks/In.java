package dev.assay.internal.checks;

import dev.assay.rule.Description;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Values come from a list, or none does. */
public record In(String column, Set<Object> values, boolean wanted) implements RowRule {
  @Override
  public Description describe() {
    return Descriptions.of(wanted ? "in" : "notIn", List.of(column), values);
  }

  @Override
  public Expr holds(Rows row) {
    Expr listed = row.column(column).in(values);
    return wanted ? listed : listed.not();
  }

  /** Whether plain text is one of the candidates, character for character. */
  static Expr exactly(Expr text, Stream<String> candidates) {
    return new Expr.In(
        SqlFunction.EXACT_TEXT.of(text), candidates.distinct().map(Expr::literal).toList());
  }
}
