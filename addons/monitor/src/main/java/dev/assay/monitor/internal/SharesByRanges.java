package dev.assay.monitor.internal;

import static dev.assay.monitor.internal.Labels.as;
import static dev.assay.monitor.internal.Labels.name;

import dev.assay.addon.Ranges;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import dev.assay.util.Lists;
import java.util.List;

/**
 * The shares and ranks of a {@link DifferenceQuery}, with no window over all values. Each range of
 * values is summed and ranked by itself, and only its first rows meet those of the other ranges.
 *
 * @param range keys that are equal within a range. Ordered values need unbroken ranges
 */
record SharesByRanges(DifferenceQuery query, List<Expr> range) {
  private static final List<String> SIDES = List.of("own", "other");
  private static final Expr ZERO = Expr.literal(0);
  private static final Expr ONE = Expr.literal(1);

  static SharesByRanges of(DifferenceQuery query, Field field) {
    Expr value = name("value");
    List<Expr> range;
    if (field.family().isNumber()) {
      range = Ranges.logarithmic(SqlFunction.AS_DOUBLE.of(value), 10);
    } else if (field.family() == TypeFamily.TIMESTAMP_TZ) {
      range = List.of(SqlFunction.DAY_OF.of(SqlFunction.WALL_CLOCK.of(value, Expr.literal("UTC"))));
    } else if (field.family().isPointInTime()) {
      range = List.of(SqlFunction.DAY_OF.of(value));
    } else {
      range = List.of(SqlFunction.LEFT.of(SqlFunction.MD5.of(value), Expr.literal(2)));
    }
    return new SharesByRanges(query, Lists.with(range, new Expr.Case(value.isNull(), ZERO, ONE)));
  }

  Source ranked(Source counts) {
    Select within = Select.allOf(shares(counts));
    for (String kind : query.kinds()) {
      within = within.plus(as(DifferenceQuery.rank(kind, partition(range)), kind + "_place"));
    }
    Select ranked = Select.allOf(within.as("places"));
    for (String kind : query.kinds()) {
      Expr mayBeNamed =
          name(kind + "_place").is(Comparison.AT_MOST, Expr.literal(DifferenceQuery.MOST_NAMED));
      ranked =
          ranked.plus(
              as(
                  mayBeNamed.then(DifferenceQuery.rank(kind, gathering(mayBeNamed))),
                  kind + "_rank"));
    }
    return ranked.as("ranked");
  }

  /** A range's first row takes its sum to the others, and brings back theirs. */
  private Source shares(Source counts) {
    List<Expr> own = partition(range);
    Select summed =
        Select.allOf(counts)
            .plus(as(SqlFunction.ROW_NUMBER.of().over(own, DifferenceQuery.valueOrder()), "place"));
    for (String side : SIDES) {
      summed =
          summed
              .plus(as(Aggregation.SUM.of(name(side)).over(own, List.of()), side + "_range"))
              .plus(as(runningSum(name(side), own), side + "_within"));
    }
    Expr isFirst = name("place").equalTo(ONE);
    List<Expr> firsts = gathering(isFirst);
    Select met = Select.allOf(summed.as("summed"));
    for (String side : SIDES) {
      Expr sum = name(side + "_range");
      met =
          met.plus(as(isFirst.then(Aggregation.SUM.of(sum).over(firsts, List.of())), side + "_all"))
              .plus(
                  as(
                      isFirst.then(SqlFunction.MINUS.of(runningSum(sum, firsts), sum)),
                      side + "_before"));
    }
    Select shares = Select.allOf(met.as("met"));
    for (String side : SIDES) {
      Expr all =
          SqlFunction.NULLIF.of(Aggregation.MAX.of(name(side + "_all")).over(own, List.of()), ZERO);
      Expr before = Aggregation.MAX.of(name(side + "_before")).over(own, List.of());
      Expr below = SqlFunction.PLUS.of(before, name(side + "_within"));
      shares =
          shares
              .plus(as(SqlFunction.DIVIDED_BY.of(name(side), all), side + "_share"))
              .plus(as(SqlFunction.DIVIDED_BY.of(below, all), side + "_below"));
    }
    return shares.as("shares");
  }

  /** One partition for the rows that meet the condition. The others stay in their ranges. */
  private List<Expr> gathering(Expr condition) {
    return partition(range.stream().map(condition.not()::then).toList());
  }

  /** These keys are computed from counts, of which no declared key tells. */
  private List<Expr> partition(List<Expr> keys) {
    return Lists.plus(query.groups(), keys).stream().map(SqlFunction.UNKEYED::of).toList();
  }

  private static Expr runningSum(Expr count, List<Expr> partition) {
    return new Expr.Window(
        Aggregation.SUM.of(count),
        partition,
        DifferenceQuery.valueOrder(),
        "ROWS UNBOUNDED PRECEDING");
  }
}
