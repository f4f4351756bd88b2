package dev.assay.profile.internal.scan;

import dev.assay.Expectations;
import dev.assay.addon.Database;
import dev.assay.profile.Form;
import dev.assay.profile.internal.Forms;
import dev.assay.profile.internal.scan.ColumnStat.Basic;
import dev.assay.rule.Readings;
import dev.assay.rule.Rows;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The query that profiles a group of columns. It counts each distinct value and ranks the counts.
 * For each column it returns a row for each top value, and one for all other values. Its text
 * hardly grows with the columns, and patterns are tried once for each distinct value.
 */
final class ColumnGroupQuery {
  static final List<Integer> PERCENTILES = List.of(1, 25, 50, 75, 99);

  private static final int TOP_VALUES = 20;
  private static final Expr ZERO = Expr.literal(0);
  private static final Expr FREQUENCY = Expr.name("frequency");
  private static final Expr FINITE_VALUE = Expr.name("finite_value");
  private static final Expr TEXT = Expr.name("text_value");
  private static final Expr LENGTH = Expr.name("char_count");
  private static final Expr BYTES = Expr.name("byte_count");
  private static final Expr RANK = Expr.name("frequency_rank");
  private static final Expr RUNNING_TOTAL = Expr.name("running_total");
  private static final Expr TOTAL = Expr.name("total");

  /** PostgreSQL fails on a product that underflows, and such values add nothing to a mean. */
  private static final double TINY = 1e-280;

  private final ColumnGroup group;
  private final Map<ColumnStat, Expr> stats = new LinkedHashMap<>();
  private final List<Expr> perValue =
      new ArrayList<>(List.of(Unpivot.COLUMN_INDEX, Unpivot.VALUE, FREQUENCY));
  private final Expr finiteValue;

  ColumnGroupQuery(ColumnGroup group, Database database) {
    this.group = group;
    this.finiteValue = group.finite(Unpivot.VALUE);
    addCounts();
    if (group.isText()) {
      addText(database);
    } else if (!group.masked()) {
      addPercentiles();
    }
    if (!group.masked()) {
      stats.put(Basic.MIN, group.shown(Aggregation.MIN.of(FINITE_VALUE)));
      stats.put(Basic.MAX, group.shown(Aggregation.MAX.of(FINITE_VALUE)));
    }
  }

  Select over(Source unpivoted) {
    Source cells =
        group.isText()
            ? Select.of(
                    List.of(Unpivot.COLUMN_INDEX, SqlFunction.FETCHED.of(Unpivot.VALUE).as("cell")),
                    unpivoted)
                .as("fetched")
            : unpivoted;
    Source counted =
        Select.of(
                List.of(Unpivot.COLUMN_INDEX, Unpivot.VALUE, Aggregation.ROWS.of().as("frequency")),
                cells)
            .groupBy(List.of(Unpivot.COLUMN_INDEX, Unpivot.VALUE))
            .as("counted");
    return Select.of(List.copyOf(stats.values()), Select.of(perValue, counted).as("ranked"))
        .groupBy(List.of(Unpivot.COLUMN_INDEX, rank()));
  }

  /** The statistics in one result row, without those that are NULL. */
  Map<ColumnStat, Object> read(Readings row) {
    Map<ColumnStat, Object> readings = new HashMap<>();
    int index = 0;
    for (ColumnStat stat : stats.keySet()) {
      row.value(index++).ifPresent(value -> readings.put(stat, value));
    }
    return readings;
  }

  private void addCounts() {
    perValue.add(finiteValue.as("finite_value"));
    perValue.add(
        window(SqlFunction.ROW_NUMBER.of(), "", SqlFunction.DESCENDING.of(weight()), Unpivot.VALUE)
            .as("frequency_rank"));
    stats.put(Basic.COLUMN_INDEX, Unpivot.COLUMN_INDEX);
    stats.put(Basic.RANK, rank());
    stats.put(Basic.ROWS, rowsWhere(Constant.TRUE));
    stats.put(Basic.PRESENT, rowsWhere(Unpivot.VALUE.isNotNull()));
    stats.put(Basic.FINITE, rowsWhere(FINITE_VALUE.isNotNull()));
    stats.put(Basic.DISTINCT, Aggregation.COUNT.of(Unpivot.VALUE));
    stats.put(
        Basic.SEEN_ONCE,
        Aggregation.COUNT.of(Unpivot.VALUE).where(FREQUENCY.is(Comparison.EQUAL, Expr.literal(1))));
  }

  private void addPercentiles() {
    Expr rows = Aggregation.SUM.of(weight());
    perValue.add(window(rows, "ROWS UNBOUNDED PRECEDING", Unpivot.VALUE).as("running_total"));
    perValue.add(window(rows, "").as("total"));
    for (int percent : PERCENTILES) {
      Expr reached =
          times(RUNNING_TOTAL, Expr.literal(100))
              .is(Comparison.AT_LEAST, times(TOTAL, Expr.literal(percent)));
      stats.put(
          new ColumnStat.Percentile(percent), Aggregation.MIN.of(FINITE_VALUE).where(reached));
    }
    if (group.family().isNumber()) {
      // Weighting each value first keeps the sum from overflowing.
      Expr number = SqlFunction.AS_DOUBLE.of(FINITE_VALUE);
      Expr share =
          SqlFunction.DIVIDED_BY.of(
              SqlFunction.AS_DOUBLE.of(FREQUENCY), SqlFunction.AS_DOUBLE.of(TOTAL));
      Expr notTiny = SqlFunction.ABS.of(number).is(Comparison.GREATER, Expr.literal(TINY));
      stats.put(Basic.MEAN, Aggregation.SUM.of(notTiny.then(times(number, share))));
      stats.put(Basic.NEGATIVE, rowsWhere(FINITE_VALUE.is(Comparison.LESS, ZERO)));
    }
  }

  private void addText(Database database) {
    Expr text = SqlFunction.FROM_CODE_POINTS.of(Unpivot.VALUE);
    perValue.add(text.as("text_value"));
    perValue.add(SqlFunction.CHARACTERS.of(text).as("char_count"));
    perValue.add(SqlFunction.UTF8_BYTES.of(text).as("byte_count"));
    stats.put(Basic.SHORTEST, Aggregation.MIN.of(LENGTH));
    stats.put(Basic.LONGEST, Aggregation.MAX.of(LENGTH));
    stats.put(Basic.CHARACTERS, Aggregation.SUM.of(times(FREQUENCY, LENGTH)));
    stats.put(Basic.FEWEST_BYTES, Aggregation.MIN.of(BYTES));
    stats.put(Basic.MOST_BYTES, Aggregation.MAX.of(BYTES));
    // A rule writes its SQL for a table, so it gets one with a text column of the same name.
    Rows model =
        database.rows(Expectations.query("SELECT CAST('' AS VARCHAR(1)) AS \"text_value\""));
    for (Form form : Form.values()) {
      Forms.Definition test = Forms.definition(form);
      List<Expr> likes =
          test.likePatterns().stream()
              .map(pattern -> SqlFunction.LIKE.of(TEXT, Expr.literal(pattern)))
              .toList();
      Expr holds = test.check().apply(Expectations.column("text_value")).rule().holds(model);
      Expr matching = Expr.anyOf(likes).then(holds.then(FREQUENCY));
      stats.put(new ColumnStat.OfForm(form), Aggregation.SUM.of(matching));
    }
  }

  private Expr weight() {
    return new Expr.Case(finiteValue.isNull(), ZERO, FREQUENCY);
  }

  private static Expr times(Expr left, Expr right) {
    return SqlFunction.TIMES.of(left, right);
  }

  private static Expr rank() {
    return new Expr.Case(RANK.is(Comparison.AT_MOST, Expr.literal(TOP_VALUES)), RANK, ZERO);
  }

  private static Expr rowsWhere(Expr condition) {
    return Aggregation.SUM.of(FREQUENCY).where(condition);
  }

  /**
   * A window function over one column's values. PostgreSQL's own sum is a NUMERIC, which is slow to
   * compute with.
   */
  private static Expr window(Expr function, String frame, Expr... order) {
    return new Expr.Window(function, List.of(Unpivot.COLUMN_INDEX), List.of(order), frame)
        .cast("BIGINT");
  }
}
