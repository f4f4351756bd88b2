package dev.assay.explain.internal;

import dev.assay.Suite;
import dev.assay.addon.CheckRows;
import dev.assay.catalog.ColumnType;
import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TableDefinition;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.PersonalValues;
import dev.assay.text.Text;
import dev.assay.util.Values;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A column that an explanation may show.
 *
 * @param value what is selected of it: text is cut, and a time is on the suite's clocks
 * @param isChecked whether the check's rule reads it
 */
record SearchColumn(Field field, Expr value, boolean isChecked, boolean isPersonal) {
  /** Well below the 1,664 entries that PostgreSQL and Redshift take in a select list. */
  private static final int MOST_COLUMNS = 400;

  /** The table's readable columns of plain types, without the sensitive ones. */
  static List<SearchColumn> of(Suite suite, CheckRows rows, TableDefinition definition) {
    List<TableColumn> all = rows.checked().table().columns();
    List<String> names = all.stream().map(TableColumn::name).toList();
    Set<String> sensitive =
        suite.sensitiveColumns().stream()
            .map(name -> rows.checked().table().column(name).name())
            .collect(Collectors.toSet());
    Set<String> read = rows.columnsRead().stream().map(Field::name).collect(Collectors.toSet());
    return all.stream()
        .filter(column -> column.readable() && !sensitive.contains(column.name()))
        .filter(
            column -> isPlain(column.type()) && Collections.frequency(names, column.name()) == 1)
        .limit(MOST_COLUMNS)
        .map(column -> new Field(column, suite.zone()))
        .map(
            field ->
                new SearchColumn(
                    field,
                    selected(field, rows.checked()),
                    read.contains(field.name()),
                    PersonalColumns.isDeclaredPersonal(field, definition)))
        .toList();
  }

  String name() {
    return field.name();
  }

  boolean isTime() {
    return field.family().isPointInTime();
  }

  boolean isOrdered() {
    return isTime() || field.family().isNumber();
  }

  /** Nobody asked for the values of a personal column that the check does not read. */
  boolean isMasked() {
    return isPersonal && !isChecked;
  }

  /** Whether a condition must not show this value. */
  boolean masks(Object cell) {
    return isMasked()
        || (!isChecked
            && cell instanceof Number number
            && PersonalValues.isLongWholeNumber(Values.decimal(number)));
  }

  /** This column, now that its sampled values are known. */
  SearchColumn holding(List<Object> values) {
    return new SearchColumn(
        field, value, isChecked, isPersonal || PersonalColumns.holdsPersonalText(field, values));
  }

  private static boolean isPlain(ColumnType type) {
    return type.family() != TypeFamily.JSON
        && type.family() != TypeFamily.OTHER
        && !type.has(ColumnType.Trait.HIDDEN_EQUALITY)
        && !type.has(ColumnType.Trait.NO_EQUALITY);
  }

  private static Expr selected(Field field, Rows rows) {
    if (field.family().isTextual()) {
      // One character more than is kept shows that the value was cut.
      return SqlFunction.LEFT.of(field.text(), Expr.literal(Text.LONGEST_VALUE + 1));
    }
    return field.family() == TypeFamily.TIMESTAMP_TZ ? rows.wallClock(field) : field.value();
  }
}
