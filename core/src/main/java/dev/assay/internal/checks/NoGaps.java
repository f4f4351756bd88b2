package dev.assay.internal.checks;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.BadRows;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.rule.SetRule;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;

/**
 * No integer or day is missing between the least and the greatest. One row after each gap fails.
 */
public record NoGaps(String column) implements SetRule {
  @Override
  public Description describe() {
    return Description.of("noGaps", List.of(column), "has no gaps");
  }

  @Override
  public Dimension dimension() {
    return Dimension.COMPLETENESS;
  }

  @Override
  public BadRows badRows(Rows rows) {
    Field field = rows.column(column);
    ColumnType type = field.type();
    field.require(
        field.family() == TypeFamily.INTEGER
            || field.family().isPointInTime()
            || (field.family() == TypeFamily.DECIMAL && type.size() > 0 && type.scale() == 0),
        "noGaps needs whole numbers, dates or timestamps");
    boolean timestamp = field.family().isPointInTime() && field.family() != TypeFamily.DATE;
    Field counted =
        timestamp
            ? field.part(
                ColumnType.named("date", 0, 0), SqlFunction.DAY_OF.of(Times.wallClock(field)))
            : field;
    SqlFunction plus = field.family().isPointInTime() ? SqlFunction.PLUS_DAYS : SqlFunction.PLUS;
    // Only a value below another is sure to have a successor in its type.
    return rows.inSequence(
        List.of(counted),
        (value, before) ->
            before
                .is(Comparison.LESS, value)
                .then(plus.of(before, Expr.literal(1)).is(Comparison.LESS, value)));
  }
}
