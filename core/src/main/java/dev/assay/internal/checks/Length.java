package dev.assay.internal.checks;

import dev.assay.rule.Description;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.Text;
import java.util.List;

/** The length of each text of the described column, in characters or bytes, lies in a range. */
public record Length(Description describe, SqlFunction unit, Range range) implements RowRule {
  public static Length characters(String column, Range range) {
    Description limits = range.description();
    range.limits().forEach(limit -> Numbers.amount((Number) limit.bound(), "a length"));
    String kind = limits.kind();
    return new Length(
        Description.of(
            "length" + Character.toUpperCase(kind.charAt(0)) + kind.substring(1),
            List.of(column),
            "length " + limits.text(),
            limits.arguments().stream().map(bound -> ((Number) bound).intValue()).toArray()),
        SqlFunction.CHARACTERS,
        range);
  }

  public static Length bytes(String column, int most) {
    return new Length(
        Description.of("fitsInBytes", List.of(column), "fits in " + Text.count(most, "byte"), most),
        SqlFunction.UTF8_BYTES,
        Range.of(Comparison.AT_MOST, Numbers.amount(most, "a length")));
  }

  @Override
  public Expr holds(Rows row) {
    Expr length = unit.of(row.column(describe.columns().get(0)).text());
    return Expr.allOf(
        range.limits().stream()
            .map(limit -> length.is(limit.comparison(), Expr.literal(limit.bound())))
            .toList());
  }
}
