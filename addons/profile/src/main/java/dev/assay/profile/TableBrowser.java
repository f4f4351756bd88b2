package dev.assay.profile;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.AssayException;
import dev.assay.Expectations;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.ScanSize;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TableDefinition;
import dev.assay.dialect.Catalog;
import dev.assay.sql.TableName;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Lists and describes a database's tables. It reads the catalog and plans, and never a row.
 * Immutable and thread-safe. Each method throws {@link AssayException} if it fails.
 *
 * <pre>{@code
 * TableBrowser browser = TableBrowser.on(Validator.on(dataSource));
 * List<TableName> small = browser.tables().stream().filter(t -> browser.estimate(t).isCheap()).toList();
 * }</pre>
 */
@CheckReturnValue
public final class TableBrowser {
  private static final long MOST_CHEAP_ROWS = 1_000_000;

  private static final Comparator<TableName> BY_NAME =
      Comparator.comparing(
              (TableName name) -> name.schema().orElse(""), String.CASE_INSENSITIVE_ORDER)
          .thenComparing(TableName::table, String.CASE_INSENSITIVE_ORDER)
          .thenComparing(TableName::toString);

  private final Validator validator;

  private TableBrowser(Validator validator) {
    this.validator = validator;
  }

  /** Browses with the validator's connection, timeout and cancellation. */
  public static TableBrowser on(Validator validator) {
    return new TableBrowser(requireNonNull(validator, "validator is null"));
  }

  /**
   * The tables and views of the connected database as {@code schema.table}, sorted, without
   * partitions and the engine's own. For files, call {@code FileValidator.tables()} instead.
   */
  public List<TableName> tables() {
    List<TableName> tables =
        inspect(
            "list the tables",
            ZoneOffset.UTC,
            database -> database.read(database.dialect().catalog()::tablesAndViews));
    return tables.stream().sorted(BY_NAME).toList();
  }

  /** The columns of a suite's table or query, in order, with those that the user may not read. */
  public List<TableColumn> columns(Suite table) {
    return inspect(
        "describe " + table.name(), table.zone(), database -> find(database, table).columns());
  }

  /** The keys, {@code CHECK} constraints and comments of a suite's table. A query has none. */
  public TableDefinition definition(Suite table) {
    return inspect(
        "describe " + table.name(),
        table.zone(),
        database -> {
          Catalog catalog = database.dialect().catalog();
          return find(database, table)
              .name()
              .map(name -> database.read(statements -> catalog.definition(name, statements)))
              .orElse(TableDefinition.EMPTY);
        });
  }

  /** How many rows a table or view has, and whether a tool may scan it without being asked. */
  public ScanEstimate estimate(TableName table) {
    Optional<ScanSize> size =
        inspect(
            "estimate " + table,
            ZoneOffset.UTC,
            database -> {
              Table found = find(database, Expectations.table(table));
              return database.read(
                  statements -> database.dialect().catalog().scanSize(found, statements));
            });
    return new ScanEstimate(
        size.stream().mapToLong(ScanSize::rows).findAny(),
        size.filter(TableBrowser::isCheap).isPresent());
  }

  private static boolean isCheap(ScanSize size) {
    return size.isFree() && Math.max(size.rows(), size.rowsRead()) <= MOST_CHEAP_ROWS;
  }

  private static Table find(Database database, Suite table) {
    return database.rows(table).table();
  }

  private <T> T inspect(String doing, ZoneId zone, Function<Database, T> work) {
    try {
      return validator.inspect(zone, work);
    } catch (CheckException failure) {
      throw new AssayException("cannot " + doing + ": " + failure.getMessage(), failure);
    }
  }
}
