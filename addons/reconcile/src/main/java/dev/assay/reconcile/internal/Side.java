package dev.assay.reconcile.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.assay.Suite;
import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.rule.Field;
import dev.assay.rule.Measure;
import dev.assay.rule.Readings;
import dev.assay.rule.Rows;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Queries the source or the target table in its snapshot. Errors say which of the two failed. */
final class Side {
  /** Up to here a result is fetched at once, which lets PostgreSQL compute it in parallel. */
  private static final long MOST_ROWS_AT_ONCE = 20_000;

  private static final Expr ROW_COUNT = Aggregation.ROWS.of();

  private final boolean isSource;
  private final Database database;
  private final Rows rows;
  private final Set<String> sensitive;
  private final Map<Expr, Optional<Number>> measured = new HashMap<>();
  private int statements;

  Side(boolean isSource, Database database, Suite suite) {
    this.isSource = isSource;
    this.database = database;
    this.rows = namingErrors(() -> database.rows(suite));
    this.sensitive =
        suite.sensitiveColumns().stream()
            .map(name -> namingErrors(() -> rows.table().column(name).name()))
            .collect(toSet());
  }

  String label() {
    return isSource ? "source" : "target";
  }

  Database database() {
    return database;
  }

  Table table() {
    return rows.table();
  }

  int statements() {
    return statements;
  }

  Instant now() {
    return rows.now();
  }

  Field column(String name) {
    return namingErrors(() -> rows.column(name));
  }

  Field column(ColumnPair pair) {
    return isSource ? pair.source() : pair.target();
  }

  boolean isSensitive(Field field) {
    return sensitive.contains(field.name());
  }

  Select select(List<Expr> items) {
    return namingErrors(() -> rows.select(items));
  }

  long rowCount() {
    return valueOf(ROW_COUNT).orElseThrow().longValue();
  }

  /** Whether two rows in scope have equal values, none of them NULL, in these columns. */
  boolean repeats(List<Field> key) {
    Measure keys = namingErrors(() -> rows.repeatedKeys(key));
    return namingErrors(() -> query(keys.scan().select(keys.aggregates()))).get(0).count(0) > 0;
  }

  /** An aggregate over the rows in scope, which is measured only once. Empty for NULL. */
  Optional<Number> valueOf(Expr aggregate) {
    if (!measured.containsKey(aggregate)) {
      measure(List.of(aggregate));
    }
    return requireNonNull(measured.get(aggregate));
  }

  /** A number that depends on no row, and is asked for only once. Empty if that fails. */
  Optional<Number> constant(Expr number) {
    if (!measured.containsKey(number)) {
      measured.put(number, Optional.empty());
      try {
        read(
            select(List.of(ROW_COUNT, number)).withoutRows(),
            1,
            row -> measured.put(number, row.value(1).map(Number.class::cast)));
      } catch (CheckException unsupported) {
        // If the cause is another, the next statement reports it.
      }
    }
    return requireNonNull(measured.get(number));
  }

  /** Measures several aggregates in one statement, for {@link #valueOf}. False if that fails. */
  boolean prefetch(List<Expr> aggregates) {
    try {
      measure(aggregates);
      return true;
    } catch (CheckException reportedWhenEvaluated) {
      // Each is then measured alone, which finds the broken one.
      return false;
    }
  }

  private void measure(List<Expr> aggregates) {
    List<Expr> items = Stream.concat(Stream.of(ROW_COUNT), aggregates.stream()).distinct().toList();
    read(
        select(items),
        1,
        row -> {
          for (int i = 0; i < items.size(); i++) {
            measured.put(items.get(i), row.value(i).map(Number.class::cast));
          }
        });
  }

  /** The few rows of a query that may read both sides, so that its errors name neither. */
  List<Readings> query(Select select) {
    statements++;
    return database.query(select);
  }

  /** Runs a query, and streams its rows if many are expected. */
  void read(Select select, long expectedRows, Consumer<Readings> row) {
    statements++;
    try {
      if (expectedRows <= MOST_ROWS_AT_ONCE) {
        database.query(select).forEach(row);
      } else {
        database.forEachRow(select, row);
      }
    } catch (CheckException failure) {
      throw named(failure);
    }
  }

  /** Runs the work, and adds this side's label to the message if it fails. */
  <T> T namingErrors(Supplier<T> work) {
    try {
      return work.get();
    } catch (CheckException failure) {
      throw named(failure);
    }
  }

  private CheckException named(CheckException failure) {
    return new CheckException("in the " + label() + ": " + failure.getMessage());
  }
}
