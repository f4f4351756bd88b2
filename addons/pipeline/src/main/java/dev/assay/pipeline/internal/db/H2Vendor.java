package dev.assay.pipeline.internal.db;

import dev.assay.catalog.Table;
import dev.assay.sql.TableName;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes to H2, where most DDL commits, and every join is a nested loop. */
final class H2Vendor implements Vendor {
  private static final String LOCK_TIMEOUT = "LOCK_TIMEOUT";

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
  public List<StoredColumn> columns(Table table, Link link) throws SQLException {
    TableName name = table.name().orElseThrow();
    return link.statements().list(COLUMNS, StoredColumn::read, schema(name), name.table());
  }

  @Override
  public Behaviour behaviour(TableName table, Link link) throws SQLException {
    List<Behaviour.Referrer> referrers = new ArrayList<>();
    try (ResultSet keys =
        link.connection().getMetaData().getExportedKeys(null, schema(table), table.table())) {
      while (keys.next()) {
        String child = keys.getString("FKTABLE_NAME");
        int onDelete = keys.getInt("DELETE_RULE");
        referrers.add(
            new Behaviour.Referrer(
                child,
                keys.getString("PKCOLUMN_NAME"),
                child.equals(table.table())
                    && schema(table).equals(keys.getString("FKTABLE_SCHEM")),
                onDelete == DatabaseMetaData.importedKeyCascade || CUTTING.contains(onDelete),
                CUTTING.contains(keys.getInt("UPDATE_RULE"))));
      }
    }
    return new Behaviour(
        any(TABLES, table, link),
        false,
        any(TRIGGERS, table, link),
        referrers,
        Behaviour.keys(link.statements(), UNIQUE_KEYS, schema(table), table.table()));
  }

  @Override
  public void prepareLock(TableName table, Link link) throws SQLException {
    // Even IF NOT EXISTS would lock the whole catalog until the transaction ends.
    if (!any(TABLES, H2Locks.beside(table), link)) {
      H2Locks.create(table, link);
    }
  }

  @Override
  public void lock(TableName table, Link link) throws SQLException {
    H2Locks.take(table, link);
  }

  @Override
  public Optional<Counter> counter(TableName table, StoredColumn column, Link link)
      throws SQLException {
    return H2Counters.find(table, column.name(), link);
  }

  @Override
  public String counterAdvice() {
    return "load as the schema's owner so that the load can move it";
  }

  @Override
  public String views(String names) {
    return "SELECT TABLE_SCHEMA, TABLE_NAME, VIEW_DEFINITION FROM INFORMATION_SCHEMA.VIEWS WHERE LOWER(TABLE_NAME) IN (%s)"
        .formatted(names);
  }

  @Override
  public String sessionId() {
    return "SESSION_ID()";
  }

  @Override
  public boolean hasOtherReaders(TableName table, Link link) throws SQLException {
    return any(GRANTS, table, link);
  }

  @Override
  public boolean hasTransactionalDdl() {
    return false;
  }

  @Override
  public boolean hasTableLocks() {
    return false;
  }

  @Override
  public void prepareJoin(String table, String columns, Link link) throws SQLException {
    withoutCommit("CREATE INDEX ON " + table + " (" + columns + ")", link);
  }

  /** It is the outermost statement that decides whether H2 commits. */
  static void withoutCommit(String ddl, Link link) throws SQLException {
    link.execute("EXECUTE IMMEDIATE " + link.text(ddl));
  }

  @Override
  public Map<String, String> checkSettings(ZoneId zone) {
    return Map.of("TIME ZONE", zone.normalized().getId());
  }

  @Override
  public String setting(String name, Link link) throws SQLException {
    if (name.equals(LOCK_TIMEOUT)) {
      return link.statements().list("SELECT LOCK_TIMEOUT()", row -> row.getString(1)).get(0);
    }
    return link.statements()
        .list(
            "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = ?",
            row -> row.getString(1),
            name)
        .get(0);
  }

  @Override
  public String assignment(String name, String value, Link link) {
    return "SET " + name + " " + link.text(value);
  }

  @Override
  public Map<String, String> lockWaitSettings(Duration wait) {
    return Map.of(LOCK_TIMEOUT, Long.toString(wait.toMillis()));
  }

  @Override
  public boolean isLockTimeout(SQLException failure) {
    return H2Locks.isBusy(failure);
  }

  @Override
  public Optional<String> skipLocked(Link link) throws SQLException {
    boolean hasClause = link.connection().getMetaData().getDatabaseMinorVersion() >= 2;
    return Optional.of("FOR UPDATE SKIP LOCKED").filter(clause -> hasClause);
  }

  @Override
  public boolean swallowsInterrupts() {
    return true;
  }

  /** A reader waits for the row itself, and a row that is inserted is another. */
  @Override
  public boolean findsReinsertedRows() {
    return false;
  }

  @Override
  public long deleteSurplus(Join join, Link link) throws SQLException {
    String ranked =
        "SELECT _ROWID_ AS id, ROW_NUMBER() OVER (PARTITION BY %s ORDER BY _ROWID_) AS place FROM %s WHERE %s"
            .formatted(Join.list(join.key(), Join.Pair::target), join.target(), isStaged(join));
    return link.write(
        "MERGE INTO %1$s USING (SELECT id FROM (%2$s) AS ranked WHERE place > 1) AS surplus ON %1$s._ROWID_ = surplus.id WHEN MATCHED THEN DELETE"
            .formatted(join.target(), ranked));
  }

  @Override
  public String updateFrom(String table, String query, String on, String assignments) {
    return "MERGE INTO %s USING (%s) AS source ON %s WHEN MATCHED THEN UPDATE SET %s"
        .formatted(table, query, on, assignments);
  }

  @Override
  public List<String> changeType(String table, StoredColumn column, Link link) {
    return List.of(
        "ALTER TABLE %s ALTER COLUMN %s SET DATA TYPE %s"
            .formatted(table, link.name(column.name()), column.type()));
  }

  @Override
  public String createTemporary(String table, String definition) {
    // ON COMMIT DROP would leave the catalog locked until the commit after next.
    return "CREATE LOCAL TEMPORARY TABLE " + table + definition + " TRANSACTIONAL";
  }

  @Override
  public void dropTemporary(String table, Link link) throws SQLException {
    try {
      withoutCommit("DROP TABLE IF EXISTS " + table, link);
    } catch (SQLException failure) {
      if (!H2Locks.isBusy(failure)) {
        throw failure;
      }
      // Another transaction has the catalog locked. The empty table ends with the session.
      link.execute("DELETE FROM " + table);
    }
  }

  @Override
  public String analyze(String table) {
    return "ANALYZE TABLE " + table;
  }

  @Override
  public Optional<String> vacuum(String table) {
    return Optional.empty();
  }

  /** LEFT counts UTF-16 units here, and would split a pair. */
  @Override
  public String left(String text, int characters) {
    return "REGEXP_SUBSTR(" + text + ", '(?s)^.{0," + characters + "}')";
  }

  /**
   * H2 has no hash join. Where the target may lack an index, this reads it once and looks up the
   * staged rows by theirs.
   */
  @Override
  public String unmatched(Join join) {
    if (join.isIndexed()) {
      return Vendor.super.unmatched(join);
    }
    return """
       (SELECT _ROWID_ AS assay_row FROM %1$s EXCEPT SELECT %1$s._ROWID_ FROM %2$s JOIN %1$s ON %3$s) AS fresh \
        LEFT JOIN %1$s ON %1$s._ROWID_ = fresh.assay_row"""
        .formatted(join.staged(), join.target(), join.on());
  }

  @Override
  public String deleteMatches(Join join) {
    return "DELETE FROM " + join.target() + " WHERE " + isStaged(join);
  }

  @Override
  public String updateMatches(Join join, List<Join.Pair> columns) {
    return "UPDATE %s SET (%s) = (SELECT %s FROM %s WHERE %s) WHERE %s"
        .formatted(
            join.target(),
            Join.list(columns, Join.Pair::target),
            Join.list(columns, Join.Pair::staged),
            join.staged(),
            join.on(),
            isStaged(join));
  }

  private static String isStaged(Join join) {
    return "EXISTS (SELECT 1 FROM " + join.staged() + " WHERE " + join.on() + ")";
  }

  private static boolean any(String query, TableName table, Link link) throws SQLException {
    return !link.statements().list(query, row -> 1, schema(table), table.table()).isEmpty();
  }

  private static String schema(TableName resolved) {
    return resolved.schema().orElseThrow();
  }
}
