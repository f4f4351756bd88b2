package dev.assay.profile.internal.scan;

import dev.assay.catalog.TypeFamily;
import dev.assay.profile.internal.scan.Figure.Plain;
import dev.assay.rule.Field;
import dev.assay.rule.Readings;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a sample would misjudge and plain aggregates can tell: a few odd rows decide all of it. */
final class ExactQuery {
  /** A column takes up to seven items, and Redshift's select list holds 1,600. */
  static final int MOST_COLUMNS = 200;

  private final Map<String, Map<Figure, Integer>> places = new LinkedHashMap<>();
  private final List<Expr> items = new ArrayList<>(List.of(Aggregation.ROWS.of()));

  void add(Field field, ColumnGroup group) {
    Expr value = ColumnGroup.enter(field);
    Expr finite = group.finite(value);
    put(field, Plain.PRESENT, Aggregation.COUNT.of(field.value()));
    put(field, Plain.FINITE, Aggregation.COUNT.of(group.mayBeNan() ? finite : field.value()));
    if (field.family() == TypeFamily.TEXT) {
      Expr length = SqlFunction.CHARACTERS.of(field.text());
      Expr bytes = SqlFunction.UTF8_BYTES.of(field.text());
      put(field, Plain.SHORTEST, Aggregation.MIN.of(length));
      put(field, Plain.LONGEST, Aggregation.MAX.of(length));
      put(field, Plain.FEWEST_BYTES, Aggregation.MIN.of(bytes));
      put(field, Plain.MOST_BYTES, Aggregation.MAX.of(bytes));
    }
    if (group.masked() || ColumnGroup.isOpaque(field)) {
      return;
    }
    put(field, Plain.MIN, group.shown(Aggregation.MIN.of(finite)));
    put(field, Plain.MAX, group.shown(Aggregation.MAX.of(finite)));
    if (field.family().isNumber()) {
      Expr negative = finite.is(Comparison.LESS, Expr.literal(0));
      put(field, Plain.NEGATIVE, Aggregation.ROWS.of().where(negative));
    }
  }

  List<Expr> items() {
    return items;
  }

  /** Each column's readings by its name, without the NULLs. */
  Map<String, Map<Figure, Object>> read(Readings row) {
    Map<String, Map<Figure, Object>> columns = new HashMap<>();
    places.forEach(
        (name, figures) -> {
          Map<Figure, Object> readings = new HashMap<>(Map.of(Plain.ROWS, row.count(0)));
          figures.forEach(
              (figure, place) -> row.value(place).ifPresent(value -> readings.put(figure, value)));
          columns.put(name, readings);
        });
    return columns;
  }

  private void put(Field field, Figure figure, Expr aggregate) {
    if (!items.contains(aggregate)) {
      items.add(aggregate);
    }
    places
        .computeIfAbsent(field.name(), first -> new HashMap<>())
        .put(figure, items.indexOf(aggregate));
  }
}
