package dev.assay;

import static java.util.Objects.requireNonNull;

import dev.assay.catalog.TypeFamily;
import dev.assay.internal.UserSql;
import dev.assay.internal.checks.Combination;
import dev.assay.internal.checks.EveryRow;
import dev.assay.internal.checks.FailingRowsMetric;
import dev.assay.internal.checks.HasColumns;
import dev.assay.internal.checks.NoOverlaps;
import dev.assay.internal.checks.NoRows;
import dev.assay.internal.checks.RowCount;
import dev.assay.internal.checks.SqlValue;
import dev.assay.internal.checks.TableExists;
import dev.assay.internal.checks.Unique;
import dev.assay.rule.AggregateRule;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rule;
import dev.assay.rule.SetRule;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import dev.assay.util.Arguments;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where every suite and check starts.
 *
 * <pre>{@code
 * import static dev.assay.Expectations.*;
 *
 * Suite orders = table("sales.orders").expect(
 *     column("order_id").notNull().unique(),
 *     column("email").matches("@").tolerating(percent(0.5)).asWarning(),
 *     rowCount().atLeast(1));
 *
 * Validator.on(dataSource).validate(orders).throwIfFailed();
 * }</pre>
 *
 * <p>A mistake that can be seen without a database throws where it is written.
 */
public final class Expectations {
  private Expectations() {}

  /** A table or view by its dotted name, in which double quotes work as they do in SQL. */
  public static Suite table(String name) {
    return table(TableName.parse(name));
  }

  /** A table or view in a schema. Both names are taken as they are. */
  public static Suite table(String schema, String name) {
    return table(TableName.of(schema, name));
  }

  /** A table or view. */
  public static Suite table(TableName name) {
    return Suite.of(new Source.Named(requireNonNull(name, "table name is null")));
  }

  /** The rows of one SQL query, which reaches the database unchanged. */
  public static Suite query(String sql) {
    return Suite.of(new Source.Query(UserSql.query(sql)));
  }

  /** A column by its name, taken as it is. */
  public static Column column(String name) {
    return new Column(name);
  }

  /** Several columns taken together. */
  public static Columns columns(String... names) {
    return new Columns(List.of(names));
  }

  /** The columns whose names fit a pattern, in which {@code *} stands for any characters. */
  public static ColumnSelection columnsNamed(String glob) {
    return new ColumnSelection(glob, List.of(TypeFamily.values()));
  }

  /** The columns of these types. */
  public static ColumnSelection columnsOfType(TypeFamily... families) {
    return new ColumnSelection("*", List.of(families));
  }

  /** A SQL condition holds on every row. Rows on which it is NULL are skipped, and counted. */
  public static RowExpectation everyRow(String sql) {
    return check(new EveryRow(UserSql.fragment(sql)));
  }

  /** Every one of the rules holds. A row is skipped if none is false and one skips it. */
  public static RowExpectation allOf(RowExpectation... rules) {
    return combine(Combination.Kind.ALL_OF, rules);
  }

  /** At least one of the rules holds. A row is skipped if none is true and one skips it. */
  public static RowExpectation anyOf(RowExpectation... rules) {
    return combine(Combination.Kind.ANY_OF, rules);
  }

  /** The rule is false. A row that it skips is skipped. */
  public static RowExpectation not(RowExpectation rule) {
    return combine(Combination.Kind.NOT, rule);
  }

  /** No two rows in scope are alike in every column. NULLs are equal. */
  public static Check.OfRows noDuplicateRows() {
    return check(Unique.rows(List.of()));
  }

  /**
   * No two intervals overlap. Each holds its start but not its end; every row that overlaps fails.
   */
  public static Check.OfRows noOverlaps(String start, String end) {
    return check(new NoOverlaps(List.of(), start, end));
  }

  /** A SQL query returns no row. The suite's scope does not apply to it. */
  public static Check.OfRows noRows(String sql) {
    return check(new NoRows(UserSql.query(sql)));
  }

  /** The table or view exists. Without this check, a missing table is only an error. */
  public static Check tableExists() {
    return check(new TableExists());
  }

  /** The table has these columns and no others, in any order. */
  public static Check hasColumns(String... names) {
    return check(new HasColumns(Arguments.columns(List.of(names)), false));
  }

  /** The table has these columns and no others, in this order. */
  public static Check hasColumnsInOrder(String... names) {
    return check(new HasColumns(Arguments.columns(List.of(names)), true));
  }

  /** A SQL aggregate over the rows in scope, such as {@code SUM(price * quantity)}. */
  public static Statistic aggregate(String sql) {
    return Statistic.of(new SqlValue(UserSql.fragment(sql), false));
  }

  /**
   * The first cell of a SQL query of one row; a boolean is 0 or 1. The suite's scope does not
   * apply.
   */
  public static Statistic scalar(String sql) {
    return Statistic.of(new SqlValue(UserSql.query(sql), true));
  }

  /** The number of rows in scope that break a rule. */
  public static Statistic rowsBreaking(RowExpectation rule) {
    return Statistic.of(FailingRowsMetric.rows(rule.rule()));
  }

  /** The share of all rows in scope, from 0 to 1, that break a rule. */
  public static Statistic shareBreaking(RowExpectation rule) {
    return Statistic.of(FailingRowsMetric.share(rule.rule()));
  }

  /** The number of rows in scope. */
  public static Statistic rowCount() {
    return Statistic.of(new RowCount());
  }

  /** A share of the rows that a check applies to, from 0 to 100. */
  public static Tolerance percent(double percent) {
    Arguments.check(
        Double.isFinite(percent), "a percentage is a number from 0 to 100, but is " + percent);
    return new Tolerance(BigDecimal.valueOf(percent), Tolerance.Unit.PERCENT);
  }

  /** A number of rows. */
  public static Tolerance rows(long rows) {
    return new Tolerance(BigDecimal.valueOf(rows), Tolerance.Unit.ROWS);
  }

  /** Makes every one of these checks a warning. */
  public static Expectation warn(Expectation... expectations) {
    return Group.of(Arrays.asList(expectations)).map(Check::asWarning);
  }

  /** Checks to reuse as one. Each is tagged with the group's name. */
  public static Expectation group(String name, Expectation... expectations) {
    return Group.of(Arrays.asList(expectations)).map(check -> check.tagged(name));
  }

  /** A row rule of your own kind. */
  public static RowExpectation check(RowRule rule) {
    return new RowCheck(requireNonNull(rule, "rule is null"));
  }

  /** A set rule of your own kind. */
  public static Check.OfRows check(SetRule rule) {
    return (Check.OfRows) Check.of(rule);
  }

  /** An aggregate rule of your own kind. */
  public static Check.OfAggregate check(AggregateRule rule) {
    return (Check.OfAggregate) Check.of(rule);
  }

  /** A rule of any other kind. */
  public static Check check(Rule rule) {
    return Check.of(rule);
  }

  private static RowExpectation combine(Combination.Kind kind, RowExpectation... rules) {
    return check(new Combination(kind, Stream.of(rules).map(RowExpectation::rule).toList()));
  }
}
