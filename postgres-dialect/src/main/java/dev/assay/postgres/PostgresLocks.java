package dev.assay.postgres;

import static dev.assay.postgres.PostgresSyntax.SYNTAX;
import static java.util.stream.Collectors.joining;

import dev.assay.dialect.Statements;
import dev.assay.sql.TableName;
import dev.assay.write.Locks;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Locks a load's target on PostgreSQL, and tells when waiting for a lock must end. */
record PostgresLocks(Statements statements) implements Locks {
  /**
   * Plain readers go on. One that locks rows waits before it takes its snapshot, so it finds a row
   * that is deleted and inserted, and never holds a row that the load is about to need.
   */
  private static final String MODE = " IN EXCLUSIVE MODE";

  /** The table, and the partitions that this transaction has planned to read. */
  private static final String PLANNED =
      PostgresWriteCatalog.FAMILY
          + """
      SELECT DISTINCT 'ONLY ' || oid::pg_catalog.regclass,
        pg_catalog.has_table_privilege(oid, 'UPDATE, DELETE, TRUNCATE')
          AND pg_catalog.has_schema_privilege(relnamespace, 'USAGE') AND relkind <> 'f'
      FROM family JOIN pg_catalog.pg_class USING (oid)
      JOIN pg_catalog.pg_locks ON relation = oid AND pid = pg_catalog.pg_backend_pid()""";

  /**
   * Holders of a lock that blocks readers, or any writer of the table, that wait for this
   * transaction.
   */
  private static final String BLOCKED_HOLDERS =
      """
      SELECT 1 FROM pg_catalog.pg_locks l JOIN pg_catalog.pg_class c ON c.oid = l.relation
      WHERE l.granted AND c.relpersistence <> 't'
        AND (l.mode = 'AccessExclusiveLock'
          OR (c.oid = pg_catalog.to_regclass(?) AND l.mode <> 'AccessShareLock'))
        AND l.pid IN (SELECT pid FROM pg_catalog.pg_locks WHERE NOT granted
          AND pg_catalog.pg_backend_pid() = ANY (pg_catalog.pg_blocking_pids(pid)))""";

  @Override
  public void lock(TableName table) throws SQLException {
    statements.execute("LOCK TABLE " + table.sql(SYNTAX) + MODE);
  }

  /** The planner tells which partitions hold the rows. Locking one by name takes a grant on it. */
  @Override
  public void tryLock(TableName table, Optional<String> rows, Duration wait) throws SQLException {
    if (rows.isEmpty()) {
      lock(table);
      return;
    }
    String name = table.sql(SYNTAX);
    statements.execute("LOCK TABLE ONLY " + name + MODE);
    statements.execute("SELECT FROM " + name + " WHERE " + rows.get() + " LIMIT 0");
    List<Map.Entry<String, Boolean>> planned =
        statements.list(PLANNED, row -> Map.entry(row.getString(1), row.getBoolean(2)), name);
    if (planned.stream().allMatch(Map.Entry::getValue)) {
      statements.execute(
          planned.stream().map(Map.Entry::getKey).collect(joining(", ", "LOCK TABLE ", MODE)));
    } else {
      lock(table);
    }
  }

  @Override
  public Optional<Duration> sessionLimit() throws SQLException {
    return statements
        .list(
            "SELECT LEAST(%s, %s)".formatted(limit("lock_timeout"), limit("statement_timeout")),
            row -> row.getLong(1))
        .stream()
        .filter(millis -> millis > 0)
        .map(Duration::ofMillis)
        .findFirst();
  }

  @Override
  public boolean blocksHolder(Optional<TableName> wanted) throws SQLException {
    return !statements
        .list(BLOCKED_HOLDERS, row -> 1, wanted.map(table -> table.sql(SYNTAX)).orElse(null))
        .isEmpty();
  }

  @Override
  public Map<String, String> timeoutSettings(Duration wait) {
    return Map.of("lock_timeout", Long.toString(wait.toMillis()));
  }

  @Override
  public Optional<String> skipLocked() {
    return Optional.of("FOR NO KEY UPDATE SKIP LOCKED");
  }

  /** SQL for a timeout setting in milliseconds, or NULL if it is off. */
  static String limit(String setting) {
    return "NULLIF(EXTRACT(EPOCH FROM pg_catalog.current_setting('%s')::interval) * 1000, 0)::bigint"
        .formatted(setting);
  }
}
