package dev.assay.duckdb;

import static dev.assay.duckdb.DuckDbSyntax.SYNTAX;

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
import java.util.List;
import java.util.Optional;

/** Finds a table in DuckDB's catalog, and its columns with DESCRIBE, which reads no rows. */
final class DuckDbCatalog implements Catalog {
  private static final String TABLES =
      """
      FROM (SELECT database_name, schema_name, table_name FROM duckdb_tables()
        UNION ALL SELECT database_name, schema_name, view_name FROM duckdb_views() WHERE NOT internal)
      WHERE ? OR in_search_path(database_name, schema_name)""";

  private static final String OF_THIS_DATABASE =
      """
      SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = current_database()
      UNION ALL SELECT schema_name, view_name FROM duckdb_views()
      WHERE database_name = current_database() AND NOT internal""";

  @Override
  public Optional<Table> find(TableName name, Statements statements) throws SQLException {
    Optional<Relation> found = Relation.find(name, statements);
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Source source = new Source.Named(found.get().name());
    // The catalog has a view's columns as they were when it was made, and its file may have
    // changed.
    List<TableColumn> columns =
        statements.rows(
            "DESCRIBE " + found.get().name().sql(SYNTAX),
            row ->
                new TableColumn(
                    row.getString(1),
                    DuckDbTypes.of(row.getString(2)),
                    found.get().isTable() && row.getString(3).equals("NO"),
                    true));
    return Optional.of(new Table(source, Collations.mark(columns, source, statements)));
  }

  @Override
  public List<TableName> candidates(TableName name, Statements statements) throws SQLException {
    return statements.list(
        TABLES,
        row -> TableName.of(row.getString(1), row.getString(2), row.getString(3)),
        name.schema().isPresent());
  }

  @Override
  public TableDefinition definition(TableName table, Statements statements) throws SQLException {
    return new DuckDbDefinitions(statements).read(table);
  }

  @Override
  public List<TableName> tables(String schema, Statements statements) throws SQLException {
    return new DuckDbDefinitions(statements).tables(schema);
  }

  @Override
  public List<TableName> tablesAndViews(Statements statements) throws SQLException {
    return statements.list(
        OF_THIS_DATABASE, row -> TableName.of(row.getString(1), row.getString(2)));
  }

  @Override
  public Optional<ScanSize> scanSize(Table table, Statements statements) throws SQLException {
    return DuckDbScanSize.of(table, statements);
  }

  @Override
  public ColumnType type(ResultSetMetaData result, int column) throws SQLException {
    return DuckDbTypes.of(result.getColumnTypeName(column));
  }

  @Override
  public Optional<Object> value(ResultSet row, int column, ColumnType type) throws SQLException {
    return DuckDbValues.read(row, column, type);
  }

  @Override
  public List<TableColumn> describe(Source source, Syntax syntax, Statements statements)
      throws SQLException {
    return Collations.mark(Catalog.super.describe(source, syntax, statements), source, statements);
  }
}
