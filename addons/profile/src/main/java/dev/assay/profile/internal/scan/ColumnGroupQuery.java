package dev.assay.profile.internal.scan;

import dev.assay.Expectations;
import dev.assay.addon.Database;
import dev.assay.profile.Form;
import dev.assay.profile.internal.Forms;
import dev.assay.profile.internal.scan.Figure.Plain;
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
 * The one statement that profiles a lane. It counts each distinct value, ranks the counts, and
 * gives for each column a row for each top value and one for the rest. Its size hardly grows with
 * the columns, and patterns are tried once a distinct value.
 */
final class ColumnGroupQuery {
  static final List<Integer> PERCENTILES = List.of(1, 25, 50, 75, 99);

  private static final int TOP_VALUES = 20;
  private static final Expr ZERO = Expr.literal(0);
  private static final Expr TIMES = Expr.name("times");
  private static final Expr USABLE = Expr.name("usable");
  private static final Expr WORDS = Expr.name("words");
  private static final Expr LENGTH = Expr.name("letters");
  private static final Expr BYTES = Expr.name("octets");
  private static final Expr RANK = Expr.name("standing");
  private static final Expr UP_TO_HERE = Expr.name("up_to_here");
  private static final Expr TOTAL = Expr.name("in_all");

  /** PostgreSQL fails on a product that underflows, and such values add nothing to a mean. */
  private static final double TINY = 1e-280;

  private final ColumnGroup group;
  private final Map<Figure, Expr> figures = new LinkedHashMap<>();
  private final List<Expr> ofEachValue = new ArrayList<>(List.of(Cells.PLACE, Cells.VALUE, TIMES));
  private final Expr usable;

  ColumnGroupQuery(ColumnGroup group, Database database) {
    this.group = group;
    this.usable = group.finite(Cells.VALUE);
    addCounts();
    if (group.isText()) {
      addText(database);
    } else if (!group.masked()) {
      addPercentiles();
    }
    if (!group.masked()) {
      figures.put(Plain.MIN, group.shown(Aggregation.MIN.of(USABLE)));
      figures.put(Plain.MAX, group.shown(Aggregation.MAX.of(USABLE)));
    }
  }

  Select over(Source cells) {
    Source counted =
        Select.of(List.of(Cells.PLACE, Cells.VALUE, Aggregation.ROWS.of().as("times")), cells)
            .groupBy(List.of(Cells.PLACE, Cells.VALUE))
            .as("counted");
    return Select.of(List.copyOf(figures.values()), Select.of(ofEachValue, counted).as("ranked"))
        .groupBy(List.of(Cells.PLACE, rank()));
  }

  /** The readings of one row of the statement, without the NULLs. */
  Map<Figure, Object> read(Readings row) {
    Map<Figure, Object> readings = new HashMap<>();
    int index = 0;
    for (Figure figure : figures.keySet()) {
      row.value(index++).ifPresent(value -> readings.put(figure, value));
    }
    return readings;
  }

  private void addCounts() {
    ofEachValue.add(usable.as("usable"));
    ofEachValue.add(
        window(SqlFunction.ROW_NUMBER.of(), "", SqlFunction.DESCENDING.of(weight()), Cells.VALUE)
            .as("standing"));
    figures.put(Plain.PLACE, Cells.PLACE);
    figures.put(Plain.RANK, rank());
    figures.put(Plain.ROWS, rowsWhere(Constant.TRUE));
    figures.put(Plain.PRESENT, rowsWhere(Cells.VALUE.isNotNull()));
    figures.put(Plain.FINITE, rowsWhere(USABLE.isNotNull()));
    figures.put(Plain.DISTINCT, Aggregation.COUNT.of(Cells.VALUE));
    figures.put(
        Plain.SEEN_ONCE,
        Aggregation.COUNT.of(Cells.VALUE).where(TIMES.is(Comparison.EQUAL, Expr.literal(1))));
  }

  private void addPercentiles() {
    Expr rows = Aggregation.SUM.of(weight());
    ofEachValue.add(window(rows, "ROWS UNBOUNDED PRECEDING", Cells.VALUE).as("up_to_here"));
    ofEachValue.add(window(rows, "").as("in_all"));
    for (int percent : PERCENTILES) {
      Expr reached = Expr.template("{0} * 100 >= {1} * " + percent, UP_TO_HERE, TOTAL);
      figures.put(new Figure.Percentile(percent), Aggregation.MIN.of(USABLE).where(reached));
    }
    if (group.family().isNumber()) {
      // Weighting each value first keeps the sum from overflowing.
      Expr number = SqlFunction.AS_DOUBLE.of(USABLE);
      Expr weighted =
          Expr.template(
              "{0} * ({1} / {2})",
              number, SqlFunction.AS_DOUBLE.of(TIMES), SqlFunction.AS_DOUBLE.of(TOTAL));
      Expr counts = Expr.template("ABS({0}) > {1}", number, Expr.literal(TINY));
      figures.put(Plain.MEAN, Aggregation.SUM.of(counts.then(weighted)));
      figures.put(Plain.NEGATIVE, rowsWhere(USABLE.is(Comparison.LESS, ZERO)));
    }
  }

  private void addText(Database database) {
    Expr text = SqlFunction.FROM_CODE_POINTS.of(Cells.VALUE);
    ofEachValue.add(text.as("words"));
    ofEachValue.add(SqlFunction.CHARACTERS.of(text).as("letters"));
    ofEachValue.add(SqlFunction.UTF8_BYTES.of(text).as("octets"));
    figures.put(Plain.SHORTEST, Aggregation.MIN.of(LENGTH));
    figures.put(Plain.LONGEST, Aggregation.MAX.of(LENGTH));
    figures.put(Plain.CHARACTERS, Aggregation.SUM.of(Expr.template("{0} * {1}", TIMES, LENGTH)));
    figures.put(Plain.FEWEST_BYTES, Aggregation.MIN.of(BYTES));
    figures.put(Plain.MOST_BYTES, Aggregation.MAX.of(BYTES));
    // A check needs a table to write its SQL for; this one has the column that it will meet.
    Rows model = database.rows(Expectations.query("SELECT CAST('' AS VARCHAR(1)) AS \"words\""));
    for (Form form : Form.values()) {
      Forms.Test test = Forms.test(form);
      Expr outlined =
          Expr.anyOf(
              test.outlines().stream()
                  .map(outline -> Expr.template("{0} LIKE {1}", WORDS, Expr.literal(outline)))
                  .toList());
      Expr holds = test.check().apply(Expectations.column("words")).rule().holds(model);
      figures.put(new Figure.OfForm(form), Aggregation.SUM.of(outlined.then(holds.then(TIMES))));
    }
  }

  private Expr weight() {
    return new Expr.Case(usable.isNull(), ZERO, TIMES);
  }

  private static Expr rank() {
    return new Expr.Case(RANK.is(Comparison.AT_MOST, Expr.literal(TOP_VALUES)), RANK, ZERO);
  }

  private static Expr rowsWhere(Expr condition) {
    return Aggregation.SUM.of(TIMES).where(condition);
  }

  /** A count within a column. PostgreSQL's own sum is a NUMERIC, which is slow to compute with. */
  private static Expr window(Expr function, String frame, Expr... order) {
    return Expr.template(
        "CAST({0} AS BIGINT)",
        new Expr.Window(function, List.of(Cells.PLACE), List.of(order), frame));
  }
}
