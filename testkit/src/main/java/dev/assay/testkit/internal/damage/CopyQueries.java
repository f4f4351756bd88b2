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

/**
 * Builds queries that each return an intact or a damaged copy of a table.
 *
 * @param scope the table, and the condition on the rows that may be damaged
 */
record CopyQueries(Select scope, List<Field> fields, int rowsToDamage) {
  private static final String ROW_NUMBER_COLUMN = "assay_damage_row";

  Select intact() {
    return Select.of(fields.stream().map(Field::value).toList(), scope.from());
  }

  Select doubling() {
    Select again = Select.of(intact().items(), ranked(scope.where())).where(chosen());
    return Select.of(intact().items(), new Source.Union(List.of(intact(), again), "doubled"));
  }

  Select replacing(Field damaged, Damage damage, Expr value) {
    Expr cell = keepingType(damaged, damage, new Expr.Case(chosen(), value, damaged.value()));
    return Select.of(
        fields.stream()
            .map(field -> field.equals(damaged) ? cell.as(field.name()) : field.value())
            .toList(),
        ranked(scope.where().and(damaged.value().isNotNull())));
  }

  /** Numbers the eligible rows in the order of their values, so that each run picks the same. */
  private Source ranked(Expr eligible) {
    Expr rank = new Expr.Case(eligible, Expr.literal(0), Expr.literal(1));
    List<Expr> order = new ArrayList<>(eligible.equals(Constant.TRUE) ? List.of() : List.of(rank));
    fields.stream()
        .filter(field -> field.family() != TypeFamily.OTHER && field.family() != TypeFamily.JSON)
        .forEach(field -> order.add(field.key()));
    Expr number = new Expr.Window(SqlFunction.ROW_NUMBER.of(), List.of(), order, "");
    List<Expr> items = new ArrayList<>(intact().items());
    items.add(eligible.then(number).as(ROW_NUMBER_COLUMN));
    return intact().items(items).as("ranked");
  }

  private Expr chosen() {
    return Expr.name(ROW_NUMBER_COLUMN).is(Comparison.AT_MOST, Expr.literal(rowsToDamage));
  }

  /** A CASE can widen a type, and checks treat padded text and integers in their own way. */
  private static Expr keepingType(Field field, Damage damage, Expr cell) {
    ColumnType type = field.type();
    if (type.has(ColumnType.Trait.PADDED) && type.size() > 0) {
      return cell.cast("CHAR(" + type.size() + ")");
    }
    // One more than the largest key may not fit the column's own type.
    String integer = damage == Damage.ORPHAN ? "bigint" : ColumnType.usualName(type.name());
    return field.family() == TypeFamily.INTEGER ? cell.cast(integer) : cell;
  }
}
