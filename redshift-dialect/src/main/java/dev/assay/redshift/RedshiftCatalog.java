package dev.assay.redshift;

import static dev.assay.redshift.RedshiftSyntax.SYNTAX;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.ScanSize;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TableDefinition;
import dev.assay.dialect.Catalog;
import dev.assay.dialect.Statements;
import dev.assay.sql.Source;
import dev.assay.sql.Syntax;
import dev.assay.sql.TableName;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Looks in pg_catalog first, and in the slower SVV views only for what it does not list. Columns
 * come from a query that returns no row, which serves late-binding views and external tables too.
 */
final class RedshiftCatalog implements Catalog {
  /** A type modifier counts a four-byte header, and packs a decimal's precision above its scale. */
  private static final int HEADER = 4;

  @Override
  public Optional<Table> find(TableName name, Statements statements) throws SQLException {
    boolean mayBeLocal =
        name.database().isEmpty() || name.database().get().equals(connected(statements));
    Optional<LocalRelation.Keyed> local =
        mayBeLocal ? LocalRelation.find(name, statements) : Optional.empty();
    if (local.isPresent()) {
      return Optional.of(local(local.get(), statements));
    }
    return name.schema().isPresent() ? remote(name, statements) : Optional.empty();
  }

  @Override
  public List<TableName> candidates(TableName name, Statements statements) throws SQLException {
    List<TableName> tables =
        new ArrayList<>(LocalRelation.all(name.schema().isEmpty(), statements));
    if (name.schema().isPresent()) {
      tables.addAll(RemoteTables.beside(name, connected(statements), statements));
    }
    return tables;
  }

  @Override
  public TableDefinition definition(TableName table, Statements statements) throws SQLException {
    return new RedshiftDefinitions(statements).read(table);
  }

  @Override
  public List<TableName> tables(String schema, Statements statements) throws SQLException {
    return new RedshiftDefinitions(statements).tables(schema);
  }

  @Override
  public List<TableName> namesakes(TableName name, Statements statements) throws SQLException {
    return LocalRelation.namesakes(name, statements);
  }

  @Override
  public List<TableName> tablesAndViews(Statements statements) throws SQLException {
    return new RedshiftDefinitions(statements).tablesAndViews();
  }

  @Override
  public Optional<ScanSize> scanSize(Table table, Statements statements) throws SQLException {
    return RedshiftScanSize.of(table, statements);
  }

  @Override
  public ColumnType type(ResultSetMetaData result, int column) throws SQLException {
    String name;
    try {
      name = result.getColumnTypeName(column);
    } catch (SQLException newerThanTheDriver) {
      // Amazon's driver has a fixed list of types, and one column must not spoil the whole table.
      return ColumnType.named("unknown", 0, 0);
    }
    ColumnType type =
        RedshiftTypes.named(name, result.getPrecision(column), result.getScale(column));
    return result.isCaseSensitive(column) ? type : RedshiftTypes.ignoringCase(type);
  }

  @Override
  public List<TableColumn> describe(Source source, Syntax syntax, Statements statements)
      throws SQLException {
    List<TableColumn> columns =
        IdentifierCase.markFoldedKeys(
            Catalog.super.describe(source, syntax, statements), statements);
    IdentifierCase.requireDistinct(columns, statements);
    return Drivers.reportCollations(statements.connection())
        ? columns
        : Collations.probe(source, columns, statements);
  }

  private Table local(LocalRelation.Keyed keyed, Statements statements) throws SQLException {
    LocalRelation relation = keyed.relation();
    Source source = new Source.Named(relation.name());
    IdentifierCase.requireUnfolded(relation.name().parts(), statements);
    if (!relation.isTable()) {
      return new Table(source, nullableColumns(source, statements), relation);
    }
    List<TableColumn> columns =
        relation.mayReadAll()
            ? describe(source, SYNTAX, statements)
            : declaredColumns(relation, statements);
    return new Table(
        source,
        columns.stream()
            .map(
                column ->
                    isKey(column, keyed)
                        ? column
                        : new TableColumn(
                            column.name(),
                            column.type().with(ColumnType.Trait.UNKEYED),
                            column.notNull(),
                            column.readable()))
            .toList(),
        relation);
  }

  /** A session can have the labels of a result in upper case. */
  private static boolean isKey(TableColumn column, LocalRelation.Keyed table) {
    return table.keyColumns().stream().anyMatch(column.name()::equalsIgnoreCase);
  }

  private Optional<Table> remote(TableName name, Statements statements) throws SQLException {
    String connected = connected(statements);
    TableName full =
        TableName.of(name.database().orElse(connected), name.schema().orElseThrow(), name.table());
    if (!RemoteTables.beside(name, connected, statements).contains(full)) {
      return Optional.empty();
    }
    IdentifierCase.requireUnfolded(name.parts(), statements);
    Source source = new Source.Named(name);
    List<TableColumn> columns = nullableColumns(source, statements);
    SystemViews views = SystemViews.read(statements);
    List<String> partitions = RemoteTables.partitionColumns(full, views, statements);
    return Optional.of(
        partitions.isEmpty() && !RemoteTables.isIceberg(full, statements)
            ? new Table(source, columns)
            : new Table(source, columns, new Partitions(name, partitions)));
  }

  /** Only on a local table is NOT NULL sure to be enforced. */
  private List<TableColumn> nullableColumns(Source source, Statements statements)
      throws SQLException {
    return describe(source, SYNTAX, statements).stream()
        .map(column -> new TableColumn(column.name(), column.type(), false, true))
        .toList();
  }

  /**
   * For a user with grants on some columns, to whom {@code *} would make the others look absent.
   * Their collations are unknown, and to assume CASE_INSENSITIVE is right either way.
   */
  private static List<TableColumn> declaredColumns(LocalRelation table, Statements statements)
      throws SQLException {
    List<TableColumn> columns =
        statements.list(
            """
        SELECT a.attname, a.attnotnull, t.typname, a.atttypmod
        FROM pg_catalog.pg_attribute a JOIN pg_catalog.pg_type t ON t.oid = a.atttypid
        WHERE a.attrelid = %s AND a.attnum > 0 AND NOT a.attisdropped
        ORDER BY a.attnum"""
                .formatted(table.oid()),
            row -> Collations.ignoringCase(declaredColumn(row)));
    IdentifierCase.requireDistinct(columns, statements);
    return IdentifierCase.markFoldedKeys(columns, statements);
  }

  private static TableColumn declaredColumn(ResultSet row) throws SQLException {
    String type = row.getString(3);
    int modifier = Math.max(0, row.getInt(4) - HEADER);
    return new TableColumn(
        row.getString(1),
        switch (type) {
          case "numeric" -> RedshiftTypes.named(type, modifier >> Short.SIZE, (short) modifier);
          case "time", "timestamp", "timestamptz" -> RedshiftTypes.named(type, 0, 6);
          default -> RedshiftTypes.named(type, modifier, 0);
        },
        row.getBoolean(2),
        true);
  }

  private static String connected(Statements statements) throws SQLException {
    return statements.list("SELECT current_database()", row -> row.getString(1)).get(0);
  }
}
