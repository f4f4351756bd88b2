package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.aggregate;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.rowsBreaking;
import static dev.assay.Expectations.scalar;
import static dev.assay.Expectations.shareBreaking;
import static dev.assay.addon.Signature.Group.SQL;
import static dev.assay.addon.Signature.Group.STATISTICS;

import dev.assay.Statistic;
import dev.assay.addon.Signature;
import dev.assay.addon.Signature.Syntax;
import dev.assay.catalog.TypeFamily;
import dev.assay.contracts.internal.checks.PercentOfRows;
import dev.assay.contracts.internal.checks.QueryTemplate;
import dev.assay.rule.Metric;
import dev.assay.util.Arguments;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The statistics, each of which a comparison makes a check. */
final class StatisticKinds {
  static final List<Signature.Kind<Function<RuleCall, Statistic>>> KINDS =
      List.of(
          STATISTICS.alone("rowCount", "the number of rows").aggregate().reads(call -> rowCount()),
          STATISTICS
              .onColumn("sum", "has a sum")
              .of(TypeFamily::isNumber)
              .aggregate()
              .reads(call -> call.column().sum()),
          STATISTICS
              .onColumn("mean", "has a mean")
              .of(TypeFamily::isNumber)
              .aggregate()
              .reads(call -> call.column().mean()),
          STATISTICS
              .onColumn("min", "has a least value")
              .of(Kinds::isOrdered)
              .aggregate()
              .reads(call -> call.column().min()),
          STATISTICS
              .onColumn("max", "has a greatest value")
              .of(Kinds::isOrdered)
              .aggregate()
              .reads(call -> call.column().max()),
          STATISTICS
              .onColumn("median", "has a median")
              .of(TypeFamily::isNumber)
              .aggregate()
              .reads(call -> call.column().median()),
          STATISTICS
              .onColumn("percentile", "has a percentile")
              .of(TypeFamily::isNumber)
              .with(Syntax.NUMBER, "Fraction, from 0 to 1", "0.95")
              .aggregate()
              .reads(call -> call.column().percentile(call.number().doubleValue())),
          STATISTICS
              .onColumn("standardDeviation", "has a standard deviation")
              .of(TypeFamily::isNumber)
              .aggregate()
              .reads(call -> call.column().standardDeviation()),
          STATISTICS
              .onColumn("distinctCount", "has a number of different values")
              .aggregate()
              .reads(call -> call.column().distinctCount()),
          STATISTICS
              .onColumn("approximateDistinctCount", "has an estimated number of different values")
              .aggregate()
              .reads(call -> call.column().approximateDistinctCount()),
          STATISTICS
              .onColumn("nullShare", "has a share of empty values (0 to 1)")
              .aggregate()
              .reads(call -> call.column().nullShare()),
          STATISTICS
              .onColumn("shareOf", "has a share of one value (0 to 1)")
              .with(Syntax.VALUE, "Value", "")
              .aggregate()
              .reads(call -> call.column().shareOf(call.value())),
          STATISTICS
              .onColumns("repeatedKeys", "has a number of repeated values")
              .taking("condition")
              .reads(call -> call.columns().repeatedKeys()),
          STATISTICS
              .alone("rowsBreaking", "the number of rows that break a rule")
              .withCall(Syntax.CALL, "Rule", "row")
              .aggregate()
              .reads(call -> rowsBreaking(RowCheckFactories.rowRule(call.call()))),
          STATISTICS
              .alone("shareBreaking", "the share of rows (0 to 1) that break a rule")
              .withCall(Syntax.CALL, "Rule", "row")
              .aggregate()
              .reads(call -> shareBreaking(RowCheckFactories.rowRule(call.call()))),
          STATISTICS
              .alone("percentOfRows", "a count, in percent of all rows")
              .notOffered()
              .withCall(Syntax.CALL, "Count", "statistic")
              .aggregate()
              .reads(StatisticKinds::percentOfRows),
          SQL.alone("aggregate", "a SQL aggregate")
              .with(Syntax.SQL, "Aggregate", "SUM(total - net)")
              .aggregate()
              .reads(call -> aggregate(call.sql())),
          SQL.onAnyColumns("queryTemplate", "the result of a SQL query on this table")
              .taking()
              .with(Syntax.SQL, "Query", "SELECT COUNT(*) FROM {object} WHERE total = 0")
              .reads(call -> QueryTemplate.of(call.sql(), call.names())),
          SQL.alone("scalar", "the result of any SQL query")
              .taking()
              .with(Syntax.SQL, "Query", "SELECT COUNT(*) FROM customers")
              .reads(call -> scalar(call.sql())));

  private StatisticKinds() {}

  private static Statistic percentOfRows(RuleCall call) {
    Metric count = CheckFactories.statistic(call.call()).metric();
    Arguments.check(
        call.names().isEmpty() || call.names().equals(count.describe().columns()),
        "percentOfRows takes the columns of its statistic");
    return Statistic.of(new PercentOfRows(count));
  }

  /** A statistic's signature as a check. Only some can be a date or text. */
  static Signature compared(Signature statistic) {
    boolean anyType = Set.of("min", "max", "aggregate", "scalar").contains(statistic.kind());
    String label = statistic.label() + (statistic.label().startsWith("has ") ? " that" : "");
    return statistic
        .withLabel(label)
        .withCall(anyType ? Syntax.CALL : Syntax.NUMERIC_CALL, "Comparison", "comparison");
  }
}
