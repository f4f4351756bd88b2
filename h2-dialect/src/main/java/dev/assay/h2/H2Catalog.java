package dev.assay.h2;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.ColumnType.Trait;
import dev.assay.catalog.ScanSize;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TableDefinition;
import dev.assay.catalog.TypeFamily;
import dev.assay.dialect.Catalog;
import dev.assay.dialect.Statements;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads H2's information schema. */
final class H2Catalog implements Catalog {
  /** A local temporary table is listed in the schema that was current when it was made. */
  private static final String TABLES =
      """
      SELECT TABLE_CATALOG, TABLE_SCHEMA, TABLE_NAME FROM INFORMATION_SCHEMA.TABLES
      WHERE UPPER(TABLE_SCHEMA) NOT IN ('INFORMATION_SCHEMA', 'PG_CATALOG')
        AND (? OR TABLE_SCHEMA = CURRENT_SCHEMA)""";

  private static final String COLUMNS =
      """
      SELECT TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME, DATA_TYPE,
        COALESCE(CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, 0),
        COALESCE(NUMERIC_SCALE, DATETIME_PRECISION, 0), IS_NULLABLE = 'NO',
        DOMAIN_SCHEMA, DOMAIN_NAME, DTD_IDENTIFIER
      FROM INFORMATION_SCHEMA.COLUMNS
      WHERE TABLE_NAME = ? AND TABLE_SCHEMA = COALESCE(?, CURRENT_SCHEMA)
        AND TABLE_CATALOG = COALESCE(?, CURRENT_CATALOG)
      ORDER BY ORDINAL_POSITION""";

  private static final String ELEMENT =
      """
      SELECT DATA_TYPE, COALESCE(CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, 0),
        COALESCE(NUMERIC_SCALE, DATETIME_PRECISION, 0)
      FROM INFORMATION_SCHEMA.ELEMENT_TYPES
      WHERE OBJECT_SCHEMA = ? AND OBJECT_NAME = ? AND OBJECT_TYPE = 'TABLE'
        AND COLLECTION_TYPE_IDENTIFIER = ?""";

  /** H2 estimates no view's rows, and gives a constant for a linked table. */
  private static final String ROWS =
      """
      SELECT ROW_COUNT_ESTIMATE FROM INFORMATION_SCHEMA.TABLES
      WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND TABLE_TYPE <> 'VIEW' AND STORAGE_TYPE <> 'TABLE LINK'""";

  /** The length that H2 gives text that was declared without one. */
  private static final int UNLIMITED = 1_000_000_000;

  private record Row(TableName table, TableColumn column) {}

  @Override
  public Optional<Table> find(TableName name, Statements statements) throws SQLException {
    List<Row> rows =
        statements.list(
            COLUMNS,
            row ->
                new Row(
                    TableName.of(row.getString(1), row.getString(2)),
                    new TableColumn(
                        row.getString(3), declaredType(row, statements), row.getBoolean(7), true)),
            name.table(),
            name.schema().orElse(null),
            name.database().orElse(null));
    return rows.stream()
        .findFirst()
        .map(
            first ->
                new Table(
                    new Source.Named(first.table()), rows.stream().map(Row::column).toList()));
  }

  @Override
  public List<TableName> candidates(TableName name, Statements statements) throws SQLException {
    return statements.list(TABLES, H2Catalog::name, name.schema().isPresent());
  }

  @Override
  public List<TableName> namesakes(TableName name, Statements statements) throws SQLException {
    return statements.list(
        TABLES + " AND UPPER(TABLE_NAME) = UPPER(?)",
        H2Catalog::name,
        name.schema().isPresent(),
        name.table());
  }

  private static TableName name(ResultSet row) throws SQLException {
    return TableName.of(row.getString(1), row.getString(2), row.getString(3));
  }

  @Override
  public TableDefinition definition(TableName table, Statements statements) throws SQLException {
    return new H2Definitions(statements)
        .complete(table, Catalog.super.definition(table, statements).keys());
  }

  @Override
  public List<TableName> tablesAndViews(Statements statements) throws SQLException {
    return statements.list(TABLES, row -> TableName.of(row.getString(2), row.getString(3)), true);
  }

  @Override
  public Optional<ScanSize> scanSize(Table table, Statements statements) throws SQLException {
    TableName name = table.name().orElseThrow();
    return statements
        .list(
            ROWS,
            row -> new ScanSize(row.getLong(1), row.getLong(1), true),
            name.schema().orElseThrow(),
            name.table())
        .stream()
        .findFirst();
  }

  @Override
  public ColumnType type(ResultSetMetaData result, int column) throws SQLException {
    String written = result.getColumnTypeName(column);
    String name = written.replaceFirst("(?s)\\(.*", "");
    return result.getColumnType(column) == Types.ARRAY
        ? arrayOf(type(name.replaceFirst(" ARRAY.*", ""), 0, 0))
        : type(name, result.getPrecision(column), result.getScale(column));
  }

  /** The type in a row of {@link #COLUMNS}. */
  private static ColumnType declaredType(ResultSet row, Statements statements) throws SQLException {
    ColumnType type = type(row.getString(4), row.getLong(5), row.getInt(6));
    if (type.name().equals("array")) {
      List<ColumnType> elements =
          statements.list(
              ELEMENT,
              element -> type(element.getString(1), element.getLong(2), element.getInt(3)),
              row.getString(1),
              row.getString(2),
              row.getString(10));
      type = elements.stream().findFirst().map(H2Catalog::arrayOf).orElse(type);
    }
    String domain = row.getString(9);
    return domain == null ? type : type.alsoNamed(List.of(domain, row.getString(8) + "." + domain));
  }

  private static ColumnType arrayOf(ColumnType element) {
    return ColumnType.named("array", element.size(), element.scale())
        .withParts(Map.of(ColumnType.ELEMENT, element))
        .alsoNamed(List.of(element.name() + "[]"));
  }

  private static ColumnType type(String name, long size, int scale) {
    ColumnType type = ColumnType.named(name, size >= UNLIMITED ? 0 : (int) size, scale);
    return switch (type.name()) {
      case "enum" -> type.in(TypeFamily.ENUM);
      case "decfloat" -> type.with(Trait.NOT_ALWAYS_FINITE);
      case "varchar_ignorecase" -> type.in(TypeFamily.TEXT).with(Trait.OWN_EQUALITY);
      case "character large object" -> type.in(TypeFamily.TEXT).with(Trait.NO_EQUALITY);
      default -> type;
    };
  }
}
