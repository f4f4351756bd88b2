package dev.assay.internal.checks;

import dev.assay.rule.BadRows;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.rule.SetRule;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import java.util.List;

/** No two intervals of one key overlap. An interval holds its start but not its end. */
public record NoOverlaps(List<String> columns, String start, String end) implements SetRule {
  public NoOverlaps {
    Arguments.columns(Lists.plus(columns, List.of(start, end)));
  }

  @Override
  public Description describe() {
    return Description.of(
        "noOverlaps", columns, "no overlaps from " + start + " to " + end, start, end);
  }

  @Override
  public Dimension dimension() {
    return Dimension.CONSISTENCY;
  }

  @Override
  public BadRows badRows(Rows rows) {
    List<Field> fields = rows.columns(columns);
    List<Expr> key = fields.stream().map(Field::key).toList();
    Expr holdsSomething = new ComparesTo(start, Comparison.LESS, end).holds(rows);
    Expr from = edge(rows.column(start), rows.column(end));
    Expr to = edge(rows.column(end), rows.column(start));
    List<Expr> order = List.of(from, to);
    Expr latestEnd =
        rows.window(
            Aggregation.MAX.of(to), key, order, "ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING");
    Expr nextStart = rows.window(SqlFunction.LEAD.of(from), key, order, "");
    return rows.windowed(
        NullRule.all(fields).and(holdsSomething),
        latestEnd.is(Comparison.GREATER, from).or(nextStart.is(Comparison.LESS, to)));
  }

  private static Expr edge(Field field, Field other) {
    return field.family().isPointInTime() ? Times.beside(field, other) : field.ordered();
  }
}
