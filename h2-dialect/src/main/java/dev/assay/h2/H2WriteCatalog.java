package dev.assay.h2;

import dev.assay.catalog.Table;
import dev.assay.dialect.Statements;
import dev.assay.sql.TableName;
import dev.assay.write.IdentityCounter;
import dev.assay.write.StoredColumn;
import dev.assay.write.TableTraits;
import dev.assay.write.WriteCatalog;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads H2's information schema for a writer. */
record H2WriteCatalog(Statements statements) implements WriteCatalog {

  private static final Set<Integer> CUTTING =
      Set.of(DatabaseMetaData.importedKeySetNull, DatabaseMetaData.importedKeySetDefault);

  private static final String COLUMNS =
      """
      SELECT COLUMN_NAME, DATA_TYPE_SQL(TABLE_SCHEMA, TABLE_NAME, 'TABLE', DTD_IDENTIFIER), '',
        COLUMN_DEFAULT,
        CASE WHEN IS_GENERATED = 'ALWAYS' THEN 'GENERATED'
          WHEN IDENTITY_GENERATION = 'ALWAYS' THEN 'STRICT_IDENTITY'
          WHEN IS_IDENTITY = 'YES' OR COLUMN_DEFAULT LIKE 'NEXT VALUE FOR %' THEN 'IDENTITY'
          ELSE 'PLAIN' END
      FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?
      ORDER BY ORDINAL_POSITION""";

  private static final String TABLES =
      """
      SELECT 1 FROM INFORMATION_SCHEMA.TABLES
      WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND TABLE_TYPE <> 'VIEW'""";

  private static final String GRANTS =
      """
      SELECT 1 FROM INFORMATION_SCHEMA.TABLE_PRIVILEGES
      WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND PRIVILEGE_TYPE = 'SELECT'""";

  private static final String TRIGGERS =
      """
      SELECT 1 FROM INFORMATION_SCHEMA.TRIGGERS
      WHERE EVENT_OBJECT_SCHEMA = ? AND EVENT_OBJECT_TABLE = ?""";

  private static final String UNIQUE_KEYS =
      """
      SELECT INDEX_NAME, COLUMN_NAME
      FROM INFORMATION_SCHEMA.INDEX_COLUMNS c
      WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND IS_UNIQUE
      ORDER BY UPPER(INDEX_NAME) NOT LIKE 'PRIMARY%', INDEX_NAME, ORDINAL_POSITION""";

  @Override
  public List<StoredColumn> columns(Table table) throws SQLException {
    TableName name = table.name().orElseThrow();
    return statements.list(COLUMNS, StoredColumn::read, schema(name), name.table());
  }

  @Override
  public TableTraits traits(TableName table) throws SQLException {
    List<TableTraits.Referrer> referrers = new ArrayList<>();
    try (ResultSet keys =
        statements.connection().getMetaData().getExportedKeys(null, schema(table), table.table())) {
      while (keys.next()) {
        String child = keys.getString("FKTABLE_NAME");
        int onDelete = keys.getInt("DELETE_RULE");
        referrers.add(
            new TableTraits.Referrer(
                child,
                keys.getString("PKCOLUMN_NAME"),
                child.equals(table.table())
                    && schema(table).equals(keys.getString("FKTABLE_SCHEM")),
                onDelete == DatabaseMetaData.importedKeyCascade || CUTTING.contains(onDelete),
                CUTTING.contains(keys.getInt("UPDATE_RULE"))));
      }
    }
    return new TableTraits(
        isTable(table),
        false,
        any(TRIGGERS, table),
        referrers,
        TableTraits.keys(statements, UNIQUE_KEYS, schema(table), table.table()));
  }

  @Override
  public Optional<IdentityCounter> counter(TableName table, StoredColumn column)
      throws SQLException {
    return H2Counters.find(table, column.name(), statements);
  }

  @Override
  public List<View> views(String names) throws SQLException {
    return statements.rows(
        "SELECT TABLE_SCHEMA, TABLE_NAME, VIEW_DEFINITION FROM INFORMATION_SCHEMA.VIEWS WHERE LOWER(TABLE_NAME) IN (%s)"
            .formatted(names),
        View::read);
  }

  @Override
  public String sessionId() {
    return "SESSION_ID()";
  }

  @Override
  public boolean hasOtherReaders(TableName table) throws SQLException {
    return any(GRANTS, table);
  }

  @Override
  public boolean hasUncommittedWork() throws SQLException {
    String query =
        "SELECT CONTAINS_UNCOMMITTED FROM INFORMATION_SCHEMA.SESSIONS WHERE SESSION_ID = SESSION_ID()";
    return !statements.list(query, row -> row.getBoolean(1)).equals(List.of(false));
  }

  boolean isTable(TableName table) throws SQLException {
    return any(TABLES, table);
  }

  private boolean any(String query, TableName table) throws SQLException {
    return !statements.list(query, row -> 1, schema(table), table.table()).isEmpty();
  }

  private static String schema(TableName resolved) {
    return resolved.schema().orElseThrow();
  }
}
