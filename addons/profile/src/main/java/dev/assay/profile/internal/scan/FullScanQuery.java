package dev.assay.profile.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.assay.catalog.TypeFamily;
import dev.assay.profile.internal.scan.ColumnStat.Basic;
import dev.assay.rule.Field;
import dev.assay.rule.Readings;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads from all rows the statistics that a few rows decide, and a sample would get wrong. */
final class FullScanQuery {
  /** A column takes up to seven items, and Redshift's select list holds 1,600. */
  static final int MOST_COLUMNS = 200;

  private final Map<Field, Map<ColumnStat, Integer>> indexes = new HashMap<>();
  private final List<Expr> items = new ArrayList<>();

  void add(Field field, ColumnGroup group) {
    Expr finite = group.finite(ColumnGroup.toGroupType(field));
    put(field, Basic.ROWS, Aggregation.ROWS.of());
    put(field, Basic.PRESENT, Aggregation.COUNT.of(field.value()));
    put(field, Basic.FINITE, Aggregation.COUNT.of(group.mayBeNan() ? finite : field.value()));
    if (field.family() == TypeFamily.TEXT) {
      Expr length = SqlFunction.CHARACTERS.of(field.text());
      Expr bytes = SqlFunction.UTF8_BYTES.of(field.text());
      put(field, Basic.SHORTEST, Aggregation.MIN.of(length));
      put(field, Basic.LONGEST, Aggregation.MAX.of(length));
      put(field, Basic.FEWEST_BYTES, Aggregation.MIN.of(bytes));
      put(field, Basic.MOST_BYTES, Aggregation.MAX.of(bytes));
    }
    if (group.masked() || ColumnGroup.isOpaque(field)) {
      return;
    }
    put(field, Basic.MIN, group.shown(Aggregation.MIN.of(finite)));
    put(field, Basic.MAX, group.shown(Aggregation.MAX.of(finite)));
    if (field.family().isNumber()) {
      Expr negative = finite.is(Comparison.LESS, Expr.literal(0));
      put(field, Basic.NEGATIVE, Aggregation.rowsWhere(negative));
    }
  }

  List<Expr> items() {
    return items;
  }

  /** One column's statistics in the result row. */
  StatRows read(Field field, Readings row) {
    Map<ColumnStat, Object> stats = new HashMap<>();
    requireNonNull(indexes.get(field))
        .forEach((stat, index) -> row.value(index).ifPresent(value -> stats.put(stat, value)));
    return new StatRows(field, List.of(stats));
  }

  private void put(Field field, ColumnStat stat, Expr aggregate) {
    if (!items.contains(aggregate)) {
      items.add(aggregate);
    }
    indexes.computeIfAbsent(field, first -> new HashMap<>()).put(stat, items.indexOf(aggregate));
  }
}
