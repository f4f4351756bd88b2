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

/** Turns many columns into two, a column's place and its value, in one pass over the table. */
final class Cells {
  static final Expr PLACE = Expr.name("place");
  static final Expr VALUE = Expr.name("cell");

  private static final int BASE = 16;

  private Cells() {}

  static Source of(Rows rows, List<Field> fields, Expr sampled, Set<Syntax.Feature> features) {
    Select chosen =
        rows.select(
            IntStream.range(0, fields.size())
                .mapToObj(i -> ColumnGroup.enter(fields.get(i)).as("c" + i))
                .toList());
    Source table = chosen.where(sampled).as("chosen");
    return (features.contains(Syntax.Feature.LATERAL_VALUES)
            ? byValues(table, fields.size())
            : byChoice(table, fields.size()))
        .as("cells");
  }

  private static Select byValues(Source table, int columns) {
    String values =
        IntStream.range(0, columns)
            .mapToObj(i -> "(" + i + ", \"c" + i + "\")")
            .collect(joining(", "));
    Source cells =
        new Source.Custom(
            new Expr.Template("LATERAL (VALUES " + values + ") AS one (place, cell)", List.of()));
    return Select.of(List.of(PLACE, VALUE), new Source.Join(table, cells, Constant.TRUE, false));
  }

  /** An outer join keeps the table on the outside of the loop, where it is read once. */
  private static Select byChoice(Source table, int columns) {
    return Select.of(
        List.of(PLACE, choice(0, columns).as("cell")),
        new Source.Join(table, places(columns), Expr.template("1 = 1"), true));
  }

  /** Halves the places at each step: a flat CASE would cost a test a column for every cell. */
  private static Expr choice(int from, int to) {
    if (to - from == 1) {
      return Expr.name("c" + from);
    }
    int middle = (from + to) / 2;
    return new Expr.Case(
        PLACE.is(Comparison.LESS, Expr.literal(middle)), choice(from, middle), choice(middle, to));
  }

  /**
   * The numbers below a count, from their digits, since not every database has a table of values.
   */
  private static Source places(int count) {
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
    return new Source.Custom(
        new Expr.Template(
            "(SELECT %s AS \"place\" FROM %s WHERE %s < %s) AS places"
                .formatted(sum, String.join(" CROSS JOIN ", digits), sum, count),
            List.of()));
  }
}
