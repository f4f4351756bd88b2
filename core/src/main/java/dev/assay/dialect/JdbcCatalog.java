package dev.assay.dialect;

import dev.assay.catalog.Key;
import dev.assay.sql.TableName;
import dev.assay.util.Lists;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** What any JDBC driver tells of a catalog, for a dialect that has no queries of its own. */
record JdbcCatalog(DatabaseMetaData metaData) {
  /** One column of a key, as a key of its own. */
  private record Part(int position, Key key) {}

  List<TableName> tables(String schema) throws SQLException {
    return ofTypes("TABLE", "BASE TABLE").stream()
        .filter(table -> table.schema().filter(schema::equalsIgnoreCase).isPresent())
        .toList();
  }

  List<TableName> tablesAndViews() throws SQLException {
    return ofTypes("TABLE", "BASE TABLE", "VIEW", "MATERIALIZED VIEW").stream()
        .filter(table -> table.schema().filter("information_schema"::equalsIgnoreCase).isEmpty())
        .toList();
  }

  private List<TableName> ofTypes(String... types) throws SQLException {
    List<TableName> tables = new ArrayList<>();
    String database = metaData.getConnection().getCatalog();
    try (ResultSet row = metaData.getTables(database, null, "%", types)) {
      while (row.next()) {
        String schema = text(row, "TABLE_SCHEM");
        String table = text(row, "TABLE_NAME");
        tables.add(schema.isEmpty() ? TableName.of(table) : TableName.of(schema, table));
      }
    }
    return tables;
  }

  List<Key> keys(TableName name) throws SQLException {
    String database = name.database().orElse(null);
    String schema = name.schema().orElse(null);
    List<Key> keys = new ArrayList<>();
    keys.addAll(
        read(metaData.getPrimaryKeys(database, schema, name.table()), JdbcCatalog::primary));
    keys.addAll(
        read(
            metaData.getIndexInfo(database, schema, name.table(), true, true),
            JdbcCatalog::unique));
    keys.addAll(
        read(metaData.getImportedKeys(database, schema, name.table()), JdbcCatalog::foreign));
    return keys;
  }

  private static Optional<Part> primary(ResultSet row) throws SQLException {
    Key key = Key.unique(text(row, "PK_NAME"), true, List.of(text(row, "COLUMN_NAME")));
    return Optional.of(new Part(row.getInt("KEY_SEQ"), key));
  }

  private static Optional<Part> unique(ResultSet row) throws SQLException {
    if (row.getBoolean("NON_UNIQUE")
        || row.getShort("TYPE") == DatabaseMetaData.tableIndexStatistic) {
      return Optional.empty();
    }
    Key key =
        Key.unique(text(row, "INDEX_NAME"), false, List.of(text(row, "COLUMN_NAME")))
            .withFlaw(text(row, "FILTER_CONDITION").isEmpty() ? null : "is a partial index");
    return Optional.of(new Part(row.getInt("ORDINAL_POSITION"), key));
  }

  private static Optional<Part> foreign(ResultSet row) throws SQLException {
    String schema = text(row, "PKTABLE_SCHEM");
    String table = text(row, "PKTABLE_NAME");
    Key key =
        Key.foreign(
            text(row, "FK_NAME"),
            List.of(text(row, "FKCOLUMN_NAME")),
            schema.isEmpty() ? TableName.of(table) : TableName.of(schema, table),
            List.of(text(row, "PKCOLUMN_NAME")));
    return Optional.of(new Part(row.getInt("KEY_SEQ"), key));
  }

  private static List<Key> read(ResultSet result, Statements.Reader<Optional<Part>> reader)
      throws SQLException {
    List<Part> parts = new ArrayList<>();
    try (result) {
      while (result.next()) {
        reader.read(result).ifPresent(parts::add);
      }
    }
    Map<String, Key> byName = new TreeMap<>();
    parts.sort(Comparator.comparingInt(Part::position));
    parts.forEach(part -> byName.merge(part.key().name(), part.key(), JdbcCatalog::joined));
    return List.copyOf(byName.values());
  }

  private static Key joined(Key first, Key next) {
    Optional<Key.Parent> parent =
        first
            .parent()
            .map(
                own ->
                    new Key.Parent(
                        own.table(),
                        Lists.plus(own.columns(), next.parent().orElseThrow().columns())));
    return new Key(
        first.name(),
        first.kind(),
        Lists.plus(first.columns(), next.columns()),
        parent,
        first.flaw());
  }

  private static String text(ResultSet row, String column) throws SQLException {
    return Objects.requireNonNullElse(row.getString(column), "");
  }
}
