package dev.assay.reconcile.internal;

import static java.util.stream.Collectors.toSet;

import dev.assay.Suite;
import dev.assay.addon.Database;
import dev.assay.catalog.Table;
import dev.assay.dialect.Dialect;
import dev.assay.rule.Field;
import dev.assay.rule.Readings;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The rows of one side in their snapshot. */
final class Side {
  /** Up to here a result is fetched at once, which lets PostgreSQL compute it in parallel. */
  private static final long MOST_ROWS_AT_ONCE = 20_000;

  private final Role role;
  private final Database database;
  private final Rows rows;

  private final Set<String> sensitive;
  private int statements;

  Side(Role role, Database database, Suite suite) {
    this.role = role;
    this.database = database;
    this.rows = role.blame(() -> database.rows(suite));

    this.sensitive =
        suite.sensitiveColumns().stream()
            .map(name -> role.blame(() -> rows.table().column(name).name()))
            .collect(toSet());
  }

  Role role() {
    return role;
  }

  Dialect dialect() {
    return database.dialect();
  }

  Table table() {
    return rows.table();
  }

  int statements() {
    return statements;
  }

  int samples() {
    return database.samples();
  }

  Instant now() {
    return rows.now();
  }

  Field column(String name) {
    return role.blame(() -> rows.column(name));
  }

  boolean isSensitive(Field field) {
    return sensitive.contains(field.name());
  }

  Select select(List<Expr> items) {
    return role.blame(() -> rows.select(items));
  }

  /** One row of aggregates over the rows in scope. */
  Readings measure(List<Expr> aggregates) {
    Select select = select(aggregates);
    statements++;
    return role.blame(() -> database.query(select)).get(0);
  }

  /** Hands over each row of a query that gives about so many at most. */
  void read(Select select, long most, Consumer<Readings> row) {
    statements++;
    role.blame(
        () -> {
          if (most <= MOST_ROWS_AT_ONCE) {
            database.query(select).forEach(row);
          } else {
            database.forEachRow(select, row);
          }
          return select;
        });
  }
}
