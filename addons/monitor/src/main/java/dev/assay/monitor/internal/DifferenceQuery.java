package dev.assay.monitor.internal;

import static dev.assay.monitor.internal.Labels.as;
import static dev.assay.monitor.internal.Labels.name;

import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.rule.Measure;
import dev.assay.rule.Measurement;
import dev.assay.rule.Readings;
import dev.assay.rule.Scan;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import dev.assay.util.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Measures the difference of two distributions in one statement. It is exact, and only a few values
 * leave the database.
 *
 * @param ordered whether the values are compared by their order, or else as categories
 */
record DifferenceQuery(List<Expr> segments, boolean ordered) {
  static final int MOST_NAMED = 5;
  private static final double FALSE_ALARMS = 0.001;

  Measurement<Difference> of(Reference.Sides sides, boolean isDistributed) {
    Source both =
        new Source.Union(
            List.of(counted(sides.own(), "own"), counted(sides.other(), "other")), "sides");
    Source ranked =
        isDistributed
            ? SharesByRanges.of(this, sides.own().field()).ranked(byValue(both))
            : ranked(shares(byValue(both)));
    Scan scan =
        new Scan(Scan.Cost.ROWS, Select.of(List.of(), ranked).groupBy(groups()), Optional.empty());
    Expr pooled = SqlFunction.PLUS.of(name("own"), name("other"));
    List<Expr> aggregates =
        new ArrayList<>(
            List.of(
                Aggregation.SUM.of(name("own")),
                Aggregation.SUM.of(name("other")),
                ordered ? Aggregation.MAX.of(gap("below")) : Aggregation.SUM.of(gap("share")),
                Aggregation.SUM.of(SqlFunction.SQRT.of(pooled))));
    for (int rank = 1; rank <= MOST_NAMED; rank++) {
      aggregates.addAll(at("share", rank));
    }
    if (ordered) {
      aggregates.addAll(at("below", 1));
    }
    return new Measurement<>(List.of(new Measure(aggregates, Optional.of(scan))), this::difference);
  }

  private Select counted(Reference.Side side, String label) {
    Field field = side.field();
    Expr value = SqlFunction.GROUP_KEY.of(field.asKey(value(field)));
    List<Expr> items = new ArrayList<>(as(segments, "segment"));
    items.add(as(value, "value"));
    for (String each : List.of("own", "other")) {
      items.add(as(each.equals(label) ? Aggregation.ROWS.of() : Expr.literal(0), each + "_rows"));
    }
    return side.rows().items(items).groupBy(Lists.with(segments, value));
  }

  /**
   * What has no order is compared as text, which every database can group and take a maximum of.
   */
  private static Expr value(Field field) {
    if (field.family() == TypeFamily.BOOLEAN) {
      // Redshift casts no boolean to text.
      return new Expr.Case(
          field.value(), Expr.literal("true"), field.value().not().then(Expr.literal("false")));
    }
    return hasOrder(field)
        ? field.value()
        : field.family().isTextual() ? field.text() : field.asText();
  }

  static boolean hasOrder(Field field) {
    return field.family().isNumber() || field.family().isPointInTime();
  }

  private Source byValue(Source both) {
    List<Expr> key = Lists.with(groups(), name("value"));
    List<Expr> items = new ArrayList<>(key);
    for (String side : List.of("own", "other")) {
      items.add(as(SqlFunction.AS_DOUBLE.of(Aggregation.SUM.of(name(side + "_rows"))), side));
    }
    return Select.of(items, both).groupBy(key).as("counts");
  }

  /** Adds each value's share of each side, and the share of the values up to it. */
  private Source shares(Source counts) {
    Select shares = Select.allOf(counts);
    for (String side : List.of("own", "other")) {
      Expr sum = Aggregation.SUM.of(name(side));
      Expr all = SqlFunction.NULLIF.of(sum.over(groups(), List.of()), Expr.literal(0));
      shares = shares.plus(as(SqlFunction.DIVIDED_BY.of(name(side), all), side + "_share"));
      if (ordered) {
        Expr below = new Expr.Window(sum, groups(), valueOrder(), "ROWS UNBOUNDED PRECEDING");
        shares = shares.plus(as(SqlFunction.DIVIDED_BY.of(below, all), side + "_below"));
      }
    }
    return shares.as("shares");
  }

  private Source ranked(Source shares) {
    Select ranked = Select.allOf(shares);
    for (String kind : kinds()) {
      ranked = ranked.plus(as(rank(kind, groups()), kind + "_rank"));
    }
    return ranked.as("ranked");
  }

  /** The kinds of gap that values are ranked by. */
  List<String> kinds() {
    return ordered ? List.of("share", "below") : List.of("share");
  }

  static Expr rank(String kind, List<Expr> partition) {
    // Rounded, so that equal gaps tie on every database.
    Expr gap = SqlFunction.ROUND.of(SqlFunction.TIMES.of(gap(kind), Expr.literal(1_000_000_000)));
    return SqlFunction.ROW_NUMBER
        .of()
        .over(partition, Lists.plus(List.of(gap.descending()), valueOrder()));
  }

  /** Databases disagree on where NULL sorts. Here it comes first. */
  static List<Expr> valueOrder() {
    return List.of(
        new Expr.Case(name("value").isNull(), Expr.literal(0), Expr.literal(1)), name("value"));
  }

  private static Expr gap(String kind) {
    return SqlFunction.ABS.of(SqlFunction.MINUS.of(name("own_" + kind), name("other_" + kind)));
  }

  private static List<Expr> at(String kind, int rank) {
    Expr ranked = name(kind + "_rank").equalTo(Expr.literal(rank));
    return Stream.of("value", "own_" + kind, "other_" + kind)
        .<Expr>map(label -> Aggregation.MAX.of(name(label)).where(ranked))
        .toList();
  }

  List<Expr> groups() {
    return Labels.names(segments.size(), "segment");
  }

  private Difference difference(Readings readings) {
    long own = readings.count(0);
    long other = readings.count(1);
    List<Difference.Shares> named = new ArrayList<>();
    for (int at = 4; at < readings.values().size(); at += 3) {
      named.add(
          new Difference.Shares(
              readings.values().get(at), number(readings, at + 1), number(readings, at + 2)));
    }
    // Smirnov's critical value. For categories it is McDiarmid's bound, on top of a bound on the
    // mean distance, which grows with their number.
    double scale = Math.sqrt(1.0 / own + 1.0 / other);
    double chance =
        ordered
            ? scale * Math.sqrt(Math.log(2 / FALSE_ALARMS) / 2)
            : scale
                * (Math.sqrt(Math.log(1 / FALSE_ALARMS) / 2)
                    + number(readings, 3) / Math.sqrt((double) own + other) / 2);
    return new Difference(
        own,
        other,
        number(readings, 2) / (ordered ? 1 : 2),
        chance,
        named.subList(0, MOST_NAMED),
        named.stream().skip(MOST_NAMED).findFirst());
  }

  private static double number(Readings readings, int index) {
    return readings.value(index).map(value -> ((Number) value).doubleValue()).orElse(0.0);
  }
}
