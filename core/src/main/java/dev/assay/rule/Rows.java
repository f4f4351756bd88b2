package dev.assay.rule;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.BinaryOperator;

/** The rows that a check applies to, as its rule sees them while the run is planned. */
public interface Rows {
  Table table();

  /**
   * A column by name. The columns that a rule asks for are the ones that its samples show.
   *
   * @throws CheckException if it does not exist or the user may not read it
   */
  Field column(String name);

  /** Several columns by name. */
  default List<Field> columns(List<String> names) {
    return names.stream().map(this::column).toList();
  }

  /**
   * The caller's own SQL as an expression.
   *
   * @throws CheckException if it is unbalanced or holds a second statement
   */
  Expr sql(String fragment);

  /** A window function that stays within the check's segments; see {@link Expr.Window}. */
  Expr window(Expr function, List<Expr> partition, List<Expr> order, String frame);

  /** The rows of another table or query that meet all the conditions. */
  Rows other(Source source, List<RowRule> conditions);

  /** A query for these items from exactly these rows. */
  Select select(List<Expr> items);

  /** An aggregate over another source, such as a system view. */
  Measure measure(Source source, Expr aggregate);

  /** The number of keys without a NULL part that more than one of these rows has. */
  Measure repeatedKeys(List<Field> key);

  /**
   * The rows that share their key with another.
   *
   * @param inWholeTable whether the other row may lie outside the scope
   */
  BadRows sharingKey(List<Field> key, BadRows.Nulls nulls, boolean inWholeTable);

  /** The rows whose key has no NULL part, and is not the key of any of the parent rows. */
  BadRows withoutParent(List<Field> key, Rows parents, List<Field> parentKey);

  /**
   * The rows that meet a condition which uses {@link #window}.
   *
   * @param takesPart the rows that the windows see; no other row can be bad
   */
  BadRows windowed(Expr takesPart, Expr isBad);

  /**
   * The rows that are bad beside the one before them. Unlike a {@link #window} without a partition,
   * this needs no sort of all rows in one place.
   *
   * @param order the sort keys, of which the last is the value. Rows with a NULL key take no part
   * @param isBad given a row's value in its {@link Field#ordered} form and the one before it, which
   *     is NULL for the first row
   */
  BadRows inSequence(List<Field> order, BinaryOperator<Expr> isBad);

  /** Every row of another table or query. */
  BadRows allOf(Source source);

  /**
   * A query without items for those of the rows that meet a condition, which the dialect may need
   * to prune by.
   */
  Select where(Expr condition);

  /**
   * What a segmented check groups by. A {@link Scan} of the rule's own must give a row for each
   * group.
   */
  List<Expr> segments();

  /** A date or timestamp column as the suite's clocks show it, without a zone. */
  Expr wallClock(Field time);

  /** Whether the rows are spread over nodes, of which one would get all of a window's partition. */
  boolean isDistributed();

  /** The run's one reading of the clock. */
  Instant now();

  /** The zone of timestamps that have none. */
  ZoneId zone();

  /**
   * How the database reaches inside a column.
   *
   * @throws CheckException if it cannot
   */
  Nesting nesting();

  /** A row rule's condition, with the field in place of any column of this name. */
  Expr holds(RowRule rule, String name, Field field);
}
