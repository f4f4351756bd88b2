package dev.assay.profile.internal.scan;

import static java.util.stream.Collectors.joining;

import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Turns each row into one row for each column, with the column's index and its value, in one pass
 * over the table.
 */
final class Unpivot {
  static final Expr COLUMN_INDEX = Expr.name("column_index");
  static final Expr VALUE = Expr.name("cell");

  private static final int BASE = 16;

  private Unpivot() {}

  static Source of(Rows rows, List<Field> fields, Expr sampled, Set<Syntax.Feature> features) {
    List<Expr> columns =
        IntStream.range(0, fields.size())
            .mapToObj(i -> ColumnGroup.toGroupType(fields.get(i)).as("c" + i))
            .toList();
    Source table = rows.select(columns).where(sampled).as("chosen");
    boolean lateral = features.contains(Syntax.Feature.LATERAL_VALUES);
    return (lateral ? byLateralValues(table, fields.size()) : byCase(table, fields.size()))
        .as("cells");
  }

  private static Select byLateralValues(Source table, int columns) {
    String values =
        IntStream.range(0, columns)
            .mapToObj(i -> "(" + i + ", \"c" + i + "\")")
            .collect(joining(", "));
    String sql = "LATERAL (VALUES " + values + ") AS one (column_index, cell)";
    Source cells = new Source.Custom(new Expr.Template(sql, List.of()));
    return Select.of(
        List.of(COLUMN_INDEX, VALUE), new Source.Join(table, cells, Constant.TRUE, false));
  }

  /** An outer join keeps the table on the outside of the loop, where it is read once. */
  private static Select byCase(Source table, int columns) {
    Expr always = Expr.literal(1).is(Comparison.EQUAL, Expr.literal(1));
    return Select.of(
        List.of(COLUMN_INDEX, valueAt(0, columns).as("cell")),
        new Source.Join(table, indexes(columns), always, true));
  }

  /** A binary search by index: a flat CASE would make one test for each column, for every value. */
  private static Expr valueAt(int from, int to) {
    if (to - from == 1) {
      return Expr.name("c" + from);
    }
    int middle = (from + to) / 2;
    return new Expr.Case(
        COLUMN_INDEX.is(Comparison.LESS, Expr.literal(middle)),
        valueAt(from, middle),
        valueAt(middle, to));
  }

  /** The numbers from 0 below a count, built from digits, since not every database has VALUES. */
  private static Source indexes(int count) {
    List<String> digits = new ArrayList<>();
    List<String> terms = new ArrayList<>();
    for (int weight = 1; weight == 1 || weight < count; weight *= BASE) {
      String alias = "by" + weight;
      digits.add(
          IntStream.range(0, Math.min(BASE, (count + weight - 1) / weight))
              .mapToObj(digit -> "SELECT " + digit + " AS digit")
              .collect(joining(" UNION ALL ", "(", ") AS " + alias)));
      terms.add(alias + ".digit * " + weight);
    }
    String sum = String.join(" + ", terms);
    String sql =
        "(SELECT %s AS \"column_index\" FROM %s WHERE %s < %s) AS column_indexes"
            .formatted(sum, String.join(" CROSS JOIN ", digits), sum, count);
    return new Source.Custom(new Expr.Template(sql, List.of()));
  }
}
