package dev.assay.postgres;

import static dev.assay.postgres.PostgresSyntax.SYNTAX;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.ColumnType.Trait;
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

/** Reads pg_catalog, which shows every table whatever the user may read, and has no wildcards. */
record PostgresCatalog(long largeTableBytes) implements Catalog {
  private static final String RELATION_KINDS = "c.relkind IN ('r', 'p', 'v', 'm', 'f')";

  /**
   * OFFSET 0 keeps each step an index look-up: on a small table this query is much of the run. A
   * column that was dropped since the snapshot has no privileges, and 100 is the default collation.
   */
  private static final String COLUMNS =
      """
      SELECT %s, a.atttypmod, c.nspname, c.relname, c.is_small, a.attname, a.attnotnull,
        pg_catalog.has_column_privilege(c.oid, a.attnum, 'SELECT') IS NOT FALSE,
        CASE WHEN a.attcollation NOT IN (0, 100) THEN
          (SELECT collisdeterministic FROM pg_catalog.pg_collation WHERE oid = a.attcollation) END,
        %s
      FROM (SELECT c.oid, c.relname,
          (SELECT nspname FROM pg_catalog.pg_namespace WHERE oid = c.relnamespace),
          c.relkind IN ('r', 'm') AND NOT c.relhassubclass
            AND pg_catalog.pg_relation_size(c.oid) < ? AS is_small
        FROM pg_catalog.pg_class c WHERE c.oid = pg_catalog.to_regclass(?) AND %s OFFSET 0) c
      LEFT JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
      LEFT JOIN LATERAL (SELECT * FROM pg_catalog.pg_type WHERE oid = a.atttypid OFFSET 0) t ON TRUE
      ORDER BY a.attnum"""
          .formatted(CatalogTypes.COLUMNS, Encodings.IS_UNICODE, RELATION_KINDS);

  private static final String TABLES =
      """
      SELECT current_database(), n.nspname, c.relname
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE %s AND n.nspname NOT IN ('pg_catalog', 'information_schema')
        AND (? OR pg_catalog.pg_table_is_visible(c.oid))"""
          .formatted(RELATION_KINDS);

  /** The one fact about a stored table that is too small for any rewrite to pay. */
  record SmallTable() implements Table.Facts {}

  /** A table without columns has one row, with none. */
  private record Row(String schema, String table, boolean isSmall, Optional<TableColumn> column) {}

  @Override
  public Optional<Table> find(TableName name, Statements statements) throws SQLException {
    String quoted = name.sql(SYNTAX);
    CatalogTypes types = new CatalogTypes(statements);
    List<Row> rows = statements.list(COLUMNS, row -> row(row, types), largeTableBytes, quoted);
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    Row first = rows.get(0);
    Table table =
        new Table(
            new Source.Named(TableName.of(first.schema(), first.table())),
            rows.stream().flatMap(row -> row.column().stream()).toList());
    Optional<? extends Table.Facts> facts =
        first.isSmall()
            ? Optional.of(new SmallTable())
            : LargeTable.read(quoted, largeTableBytes, statements);
    return Optional.of(
        facts.map(known -> new Table(table.source(), table.columns(), known)).orElse(table));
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
    return new PostgresDefinitions(statements).read(table);
  }

  @Override
  public List<TableName> tables(String schema, Statements statements) throws SQLException {
    return new PostgresDefinitions(statements).tables(schema);
  }

  @Override
  public List<TableName> namesakes(TableName name, Statements statements) throws SQLException {
    return Namesakes.find(name, RELATION_KINDS, statements);
  }

  @Override
  public List<TableName> tablesAndViews(Statements statements) throws SQLException {
    return new PostgresDefinitions(statements).tablesAndViews();
  }

  @Override
  public Optional<ScanSize> scanSize(Table table, Statements statements) throws SQLException {
    return PostgresScanSize.of(table, statements);
  }

  @Override
  public ColumnType type(ResultSetMetaData result, int column) throws SQLException {
    return PostgresTypes.withFunctions(PostgresTypes.of(result, column));
  }

  @Override
  public List<TableColumn> describe(Source source, Syntax syntax, Statements statements)
      throws SQLException {
    List<TableColumn> columns = Catalog.super.describe(source, syntax, statements);
    return Encodings.isUnicode(statements)
        ? columns
        : columns.stream().map(Encodings::guarded).toList();
  }

  private static Row row(ResultSet row, CatalogTypes types) throws SQLException {
    return new Row(
        row.getString(4),
        row.getString(5),
        row.getBoolean(6),
        row.getString(7) == null ? Optional.empty() : Optional.of(column(row, types)));
  }

  private static TableColumn column(ResultSet row, CatalogTypes types) throws SQLException {
    ColumnType type = PostgresTypes.withFunctions(types.read(row, row.getInt(3)));
    boolean deterministic = row.getBoolean(10);
    if (!row.wasNull()) {
      type = type.with(deterministic ? Trait.OWN_COLLATION : Trait.OWN_EQUALITY);
    }
    TableColumn column =
        new TableColumn(row.getString(7), type, row.getBoolean(8), row.getBoolean(9));
    return row.getBoolean(11) ? column : Encodings.guarded(column);
  }
}
