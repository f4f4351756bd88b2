package dev.assay.testkit.internal.damage;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds the queries that stand for copies of a table.
 *
 * @param scope the table, and the condition on the rows that may be damaged
 */
record Copier(Select scope, List<Field> fields, int rowsToDamage) {
  private static final String TURN = "assay_damage_turn";

  Select intact() {
    return Select.of(fields.stream().map(Field::value).toList(), scope.from());
  }

  Select doubling() {
    Select again = Select.of(intact().items(), ranked(scope.where())).where(chosen());
    return Select.of(intact().items(), new Source.Union(List.of(intact(), again), "doubled"));
  }

  Select replacing(Field damaged, Damage.Kind kind, Expr value) {
    Expr cell = keepingType(damaged, kind, new Expr.Case(chosen(), value, damaged.value()));
    return Select.of(
        fields.stream()
            .map(field -> field.equals(damaged) ? cell.as(field.name()) : field.value())
            .toList(),
        ranked(scope.where().and(damaged.value().isNotNull())));
  }

  /** Numbers the eligible rows in the order of their values, so that each run picks the same. */
  private Source ranked(Expr eligible) {
    Expr rank = new Expr.Case(eligible, Expr.literal(0), Expr.literal(1));
    Stream<Expr> values =
        fields.stream()
            .filter(
                field -> field.family() != TypeFamily.OTHER && field.family() != TypeFamily.JSON)
            .map(Field::key);
    Stream<Expr> first = eligible.equals(Constant.TRUE) ? Stream.empty() : Stream.of(rank);
    Expr turn =
        new Expr.Window(
            SqlFunction.ROW_NUMBER.of(), List.of(), Stream.concat(first, values).toList(), "");
    List<Expr> items = new ArrayList<>(intact().items());
    items.add(eligible.then(turn).as(TURN));
    return intact().items(items).as("ranked");
  }

  private Expr chosen() {
    return Expr.name(TURN).is(Comparison.AT_MOST, Expr.literal(rowsToDamage));
  }

  /** A CASE can widen a type, and checks treat padded text and integers in their own way. */
  private static Expr keepingType(Field field, Damage.Kind kind, Expr cell) {
    ColumnType type = field.type();
    if (type.has(ColumnType.Trait.PADDED) && type.size() > 0) {
      return Expr.template("CAST({0} AS CHAR(" + type.size() + "))", cell);
    }
    // One more than the largest key may not fit the column's own type.
    String integer = kind == Damage.Kind.ORPHAN ? "bigint" : ColumnType.usualName(type.name());
    return field.family() == TypeFamily.INTEGER
        ? Expr.template("CAST({0} AS " + integer + ")", cell)
        : cell;
  }
}
