package dev.assay.internal.checks;

import dev.assay.regex.Regex;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Field;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;

/** The row rules that judge NULL. Each is true or false on every row. */
public record NullRule(NullRule.Kind kind, List<String> columns) implements RowRule {
  private static final Regex VISIBLE = Regex.parse("[^" + TextForms.SPACE + "]", false);

  /** What must be there. */
  public enum Kind {
    NOT_NULL("notNull"),
    IS_NULL("isNull"),
    NOT_BLANK("notBlank"),
    ANY_NOT_NULL("anyNotNull"),
    EXACTLY_ONE_NOT_NULL("exactlyOneNotNull"),
    ALL_OR_NONE_NULL("allOrNoneNull");

    private final String method;

    Kind(String method) {
      this.method = method;
    }
  }

  @Override
  public Description describe() {
    return Descriptions.of(kind.method, columns);
  }

  @Override
  public Dimension dimension() {
    return switch (kind) {
      case NOT_NULL, NOT_BLANK, ANY_NOT_NULL -> Dimension.COMPLETENESS;
      case IS_NULL -> Dimension.VALIDITY;
      case EXACTLY_ONE_NOT_NULL, ALL_OR_NONE_NULL -> Dimension.CONSISTENCY;
    };
  }

  @Override
  public Expr holds(Rows row) {
    List<Field> fields = row.columns(columns);
    List<Expr> present = fields.stream().map(Field::isPresent).toList();
    return switch (kind) {
      case NOT_NULL -> all(fields);
      case IS_NULL -> Expr.anyOf(present).not();
      case NOT_BLANK -> all(fields).and(fields.get(0).matches(VISIBLE));
      case ANY_NOT_NULL -> Expr.anyOf(present);
      case ALL_OR_NONE_NULL -> all(fields).or(Expr.anyOf(present).not());
      case EXACTLY_ONE_NOT_NULL ->
          SqlFunction.PLUS
              .of(present.stream().map(Numbers::oneIf).toList())
              .is(Comparison.EQUAL, Expr.literal(1));
    };
  }

  /** Whether none of the columns is NULL. */
  public static Expr all(List<Field> fields) {
    return Expr.allOf(fields.stream().map(Field::isPresent).toList());
  }
}
