package dev.assay.internal.plan;

import dev.assay.addon.Ranges;
import dev.assay.rule.Measure;
import dev.assay.rule.Scan;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import java.util.List;

/**
 * An exact percentile with no sort of all values. Each of three scans counts the values by range,
 * and keeps the one or two ranges that hold the wanted position. The next looks only inside those,
 * and the last counts single values. Only counts pass between nodes.
 */
final class PercentileByRanges {
  private static final Expr VALUE = Expr.name("cell");
  private static final Expr LOW = Expr.name("low");
  private static final Expr HIGH = Expr.name("high");
  private static final Expr COUNT = Expr.name("n");
  private static final Expr SKIPPED = Expr.name("skipped");

  /** Counted from 0 at {@link #LOW}. It lies between two values unless it is whole. */
  private static final Expr POSITION = Expr.name("wanted");

  private static final Expr ONE = Expr.literal(1);

  private PercentileByRanges() {}

  /** Segments are spread over the nodes as they are. */
  static boolean suits(ScopedRows rows, Expr.Aggregate aggregate) {
    return aggregate.function() == Aggregation.PERCENTILE
        && rows.segments().isEmpty()
        && rows.isDistributed();
  }

  static Measure of(ScopedRows rows, Expr.Aggregate percentile) {
    Expr value = percentile.arguments().get(0);
    Source values =
        rows.select(List.of(value.as("cell")))
            .where(value.isNotNull().and(percentile.filter()))
            .as("cells");
    Expr total = Aggregation.SUM.of(COUNT).over(List.of(), List.of());
    Expr position =
        SqlFunction.TIMES.of(
            SqlFunction.AS_DOUBLE.of(percentile.arguments().get(1)),
            SqlFunction.AS_DOUBLE.of(SqlFunction.MINUS.of(total, ONE)));
    Select found = holding(position, counted(values, Ranges.logarithmic(VALUE, 8)));
    for (List<Expr> range : List.of(Ranges.logarithmic(VALUE, 20), List.of(VALUE))) {
      Expr inside = VALUE.is(Comparison.AT_LEAST, LOW).and(VALUE.is(Comparison.AT_MOST, HIGH));
      Source narrowed = new Source.Join(values, found.as("found"), inside, false);
      found =
          holding(
              POSITION, counted(narrowed, range).plus(Aggregation.MIN.of(POSITION).as("wanted")));
    }
    Expr step = SqlFunction.TIMES.of(SqlFunction.MINUS.of(HIGH, LOW), fraction(POSITION));
    return Measure.of(
        Scan.of(Scan.Cost.SORT, found.as("found")),
        Aggregation.MIN.of(SqlFunction.PLUS.of(LOW, step)));
  }

  private static Select counted(Source values, List<Expr> range) {
    return Select.of(
            List.of(
                Aggregation.MIN.of(VALUE).as("low"),
                Aggregation.MAX.of(VALUE).as("high"),
                Aggregation.ROWS.of().as("n")),
            values)
        .groupBy(range.stream().map(SqlFunction.GROUP_KEY::of).toList());
  }

  /** One row, with the ends of the ranges that hold the values on both sides of a position. */
  private static Select holding(Expr position, Select ranges) {
    Expr upTo =
        new Expr.Window(
            Aggregation.SUM.of(COUNT), List.of(), List.of(LOW), "ROWS UNBOUNDED PRECEDING");
    Select ranked =
        Select.of(
            List.of(
                LOW,
                HIGH,
                COUNT,
                SqlFunction.MINUS.of(upTo, COUNT).as("skipped"),
                position.as("wanted")),
            ranges.as("ranges"));
    Expr within = SqlFunction.MINUS.of(POSITION, SKIPPED);
    return Select.of(
            List.of(
                Aggregation.MIN.of(LOW).as("low"),
                Aggregation.MAX.of(HIGH).as("high"),
                Aggregation.MAX.of(within).as("wanted")),
            ranked.as("ranked"))
        .where(SqlFunction.MINUS.of(SKIPPED, ONE).is(Comparison.LESS, POSITION))
        .where(SqlFunction.PLUS.of(SKIPPED, COUNT).is(Comparison.GREATER, POSITION));
  }

  private static Expr fraction(Expr number) {
    return SqlFunction.MINUS.of(number, SqlFunction.FLOOR.of(number));
  }
}
