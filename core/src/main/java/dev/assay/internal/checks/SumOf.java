package dev.assay.internal.checks;

import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Field;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.Text;
import dev.assay.util.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;

/** Each total is within an epsilon of the sum of its parts. */
public record SumOf(String column, List<String> parts, BigDecimal epsilon, boolean nullIsZero)
    implements RowRule {
  public static SumOf of(String column, List<String> parts, Number epsilon, boolean nullIsZero) {
    return new SumOf(column, parts, Numbers.amount(epsilon, "epsilon"), nullIsZero);
  }

  @Override
  public Description describe() {
    String kind = nullIsZero ? "sumOfPresent" : "sumOf";
    String margin = epsilon.signum() == 0 ? "" : " within " + Text.value(epsilon);
    return Description.of(
        kind,
        List.of(column),
        "is the " + Descriptions.words(kind) + " (" + Text.list(parts) + ")" + margin,
        parts,
        epsilon);
  }

  @Override
  public Dimension dimension() {
    return Dimension.CONSISTENCY;
  }

  @Override
  public Expr holds(Rows row) {
    Field total = Numbers.column(row, column);
    List<Field> fields = parts.stream().map(part -> Numbers.column(row, part)).toList();
    boolean floating = total.isFloating() || fields.stream().anyMatch(Field::isFloating);
    Function<Field, Expr> number =
        floating ? Field::asDouble : Numbers.inOneScale(Lists.with(fields, total));
    Expr zero = floating ? Expr.literal(0.0) : Expr.literal(0);
    List<Expr> terms =
        fields.stream()
            .map(number)
            .map(part -> nullIsZero ? SqlFunction.COALESCE.of(part, zero) : part)
            .toList();
    return SqlFunction.ABS
        .of(SqlFunction.MINUS.of(number.apply(total), SqlFunction.PLUS.of(terms)))
        .is(
            Comparison.AT_MOST,
            floating ? Expr.literal(epsilon.doubleValue()) : Expr.literal(epsilon));
  }
}
