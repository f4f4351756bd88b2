package dev.assay.trino;

import static dev.assay.trino.TrinoSyntax.text;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.ColumnType;
import dev.assay.catalog.ScanSize;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TableDefinition;
import dev.assay.catalog.TypeFamily;
import dev.assay.dialect.Catalog;
import dev.assay.dialect.Statements;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds tables in {@code system.jdbc}, which covers every catalog and asks a connector only for the
 * names that a query gives.
 */
final class TrinoCatalog implements Catalog {
  private static final List<String> NAME_PARTS = List.of("table_cat", "table_schem", "table_name");

  @Override
  public Optional<Table> find(TableName name, Statements statements) throws SQLException {
    List<String> parts = qualified(name, statements);
    // An ORDER BY would start a task on every worker.
    List<TableColumn> columns =
        statements
            .rows(
                "SELECT ordinal_position, column_name, type_name, is_nullable FROM system.jdbc.columns"
                    + where(parts),
                row -> Map.entry(row.getInt(1), column(row)))
            .stream()
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .toList();
    return Optional.of(new Table(new Source.Named(new TableName(parts)), columns))
        .filter(table -> !columns.isEmpty());
  }

  @Override
  public List<TableName> candidates(TableName name, Statements statements) throws SQLException {
    List<String> parts = qualified(name, statements);
    return list(where(parts.subList(0, name.schema().isPresent() ? 1 : 2)), statements);
  }

  @Override
  public List<TableName> tables(String schema, Statements statements) throws SQLException {
    List<String> parts = qualified(TableName.of(schema, "table"), statements);
    return inCatalog(where(parts.subList(0, 2)) + " AND table_type = 'TABLE'", statements);
  }

  @Override
  public List<TableName> tablesAndViews(Statements statements) throws SQLException {
    String catalog = statements.connection().getCatalog();
    if (catalog == null) {
      throw new CheckException("the connection has no default catalog; end the URL in /catalog");
    }
    String where = where(List.of(catalog.toLowerCase(Locale.ROOT)));
    return inCatalog(where + " AND table_schem <> 'information_schema'", statements);
  }

  /** Never free, since a cluster is shared. Only the row of the whole table has a row count. */
  @Override
  public Optional<ScanSize> scanSize(Table table, Statements statements) throws SQLException {
    String query = "SHOW STATS FOR (" + Select.allOf(table.source()).sql(TrinoSyntax.SYNTAX) + ")";
    return statements.rows(query, row -> Optional.ofNullable(row.getObject("row_count"))).stream()
        .flatMap(Optional::stream)
        .map(rows -> ((Number) rows).longValue())
        .map(rows -> new ScanSize(rows, rows, false))
        .findAny();
  }

  /** Trino has no keys and no {@code CHECK} constraints to tell of. */
  @Override
  public TableDefinition definition(TableName table, Statements statements) throws SQLException {
    List<String> parts = qualified(table, statements);
    String comments =
        """
        SELECT column_name, remarks FROM system.jdbc.columns%s AND remarks IS NOT NULL
        UNION ALL SELECT '', comment FROM system.metadata.table_comments
        WHERE catalog_name = %s AND schema_name = %s AND table_name = %s AND comment IS NOT NULL"""
            .formatted(where(parts), text(parts.get(0)), text(parts.get(1)), text(parts.get(2)));
    return TableDefinition.of(
        List.of(),
        List.of(),
        statements.rows(comments, row -> Map.entry(row.getString(1), row.getString(2))));
  }

  /** The driver labels an expression as _col0, by which no query can name it. */
  @Override
  public Source withColumnNames(Source source, List<TableColumn> columns) {
    List<String> names = columns.stream().map(TableColumn::name).toList();
    return source instanceof Source.Query query
            && names.stream().anyMatch(name -> name.matches("_col\\d+"))
        ? new Source.Query(query.sql(), names)
        : source;
  }

  @Override
  public ColumnType type(ResultSetMetaData result, int column) throws SQLException {
    return TrinoTypes.of(result.getColumnTypeName(column));
  }

  /** From Trino's own text, since the driver's getters go by way of the JVM's zone and calendar. */
  @Override
  public Optional<Object> value(ResultSet row, int column, ColumnType type) throws SQLException {
    boolean isTime = type.family().isPointInTime() || type.family() == TypeFamily.TIME;
    String text = isTime ? row.getString(column) : null;
    if (text == null) {
      return Optional.empty();
    }
    // Java has nine of the twelve digits that a second can have.
    String[] parts = text.replaceFirst("(\\.\\d{9})\\d+", "$1").split(" ", -1);
    if (type.family() == TypeFamily.TIME) {
      return Optional.of(LocalTime.parse(parts[0]));
    }
    LocalDate day = LocalDate.parse(parts[0].replaceFirst("^\\d{5}", "+$0"));
    if (parts.length == 1) {
      return Optional.of(day);
    }
    LocalDateTime time = day.atTime(LocalTime.parse(parts[1]));
    return Optional.of(parts.length == 2 ? time : time.atZone(ZoneId.of(parts[2])).toInstant());
  }

  private static TableColumn column(ResultSet row) throws SQLException {
    return new TableColumn(
        row.getString(2), TrinoTypes.of(row.getString(3)), "NO".equals(row.getString(4)), true);
  }

  /** All three parts, in lower case, as Trino reads every name. */
  private static List<String> qualified(TableName name, Statements statements) throws SQLException {
    Connection session = statements.connection();
    String catalog = name.database().orElse(session.getCatalog());
    String schema = name.schema().orElse(session.getSchema());
    if (catalog == null || schema == null) {
      throw new CheckException(
          "the connection has no default %s; write catalog.schema.table, or end the URL in /catalog/schema"
              .formatted(catalog == null ? "catalog" : "schema"));
    }
    return Stream.of(catalog, schema, name.table())
        .map(part -> part.toLowerCase(Locale.ROOT))
        .toList();
  }

  private static List<TableName> inCatalog(String where, Statements statements)
      throws SQLException {
    return list(where, statements).stream()
        .map(table -> new TableName(table.parts().subList(1, 3)))
        .toList();
  }

  private static List<TableName> list(String where, Statements statements) throws SQLException {
    return statements.rows(
        "SELECT table_cat, table_schem, table_name FROM system.jdbc.tables" + where,
        row -> TableName.of(row.getString(1), row.getString(2), row.getString(3)));
  }

  private static String where(List<String> parts) {
    return IntStream.range(0, parts.size())
        .mapToObj(i -> NAME_PARTS.get(i) + " = " + text(parts.get(i)))
        .collect(Collectors.joining(" AND ", " WHERE ", ""));
  }
}
