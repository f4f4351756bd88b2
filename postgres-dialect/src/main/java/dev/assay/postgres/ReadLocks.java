package dev.assay.postgres;

import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.dialect.Statements;
import dev.assay.sql.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a run's table locks out of deadlocks. PostgreSQL ends whichever transaction finds the
 * cycle, which can be a migration. So a run never waits long while it holds a lock, and it takes
 * the locks of all its tables before its first scan.
 */
final class ReadLocks {
  /** Far below deadlock_timeout, after which a waiter looks for a cycle. */
  static final Duration WAIT = Duration.ofMillis(50);

  /** Only a holder of this mode blocks a reader. If it waits for the caller, neither would move. */
  private static final String PATIENCE =
      """
      SELECT LEAST(%s, %s), EXISTS (
        SELECT FROM pg_catalog.pg_locks l JOIN pg_catalog.pg_class c ON c.oid = l.relation
        WHERE l.granted AND l.mode = 'AccessExclusiveLock' AND c.relpersistence <> 't'
          AND l.pid IN (SELECT pid FROM pg_catalog.pg_locks WHERE NOT granted
            AND pg_catalog.pg_backend_pid() = ANY (pg_catalog.pg_blocking_pids(pid))))"""
          .formatted(limit("lock_timeout"), limit("statement_timeout"));

  private final Statements statements;
  private final List<TableName> unlocked = new ArrayList<>();
  private int sources;
  private boolean atOnce;

  ReadLocks(Statements statements) {
    this.statements = statements;
  }

  /** SQL for a timeout setting in milliseconds, or NULL if it is off. */
  static String limit(String setting) {
    return "NULLIF(EXTRACT(EPOCH FROM pg_catalog.current_setting('%s')::interval) * 1000, 0)::bigint"
        .formatted(setting);
  }

  /** A run on one table leaves the lock to its first scan, which saves a round trip. */
  void add(Table table) throws SQLException {
    if (table.columns().stream().anyMatch(TableColumn::readable)) {
      table.name().ifPresent(unlocked::add);
    }
    if (++sources > 1 || atOnce) {
      List<TableName> tables = List.copyOf(unlocked);
      unlocked.clear();
      for (TableName name : tables) {
        lock(name);
      }
    }
  }

  /** From now on no table can be replaced while a slow statement keeps the run from reaching it. */
  void takeAtOnce() {
    atOnce = true;
  }

  void released() {
    unlocked.clear();
    sources = 0;
  }

  /** The session's own timeouts bound the whole wait, as they would bound a single one. */
  boolean keepsWaiting(Duration attempt, Duration total) throws SQLException {
    takeAtOnce();
    // A quicker failure came from NOWAIT or from a function, and would come again.
    return attempt.compareTo(WAIT) >= 0
        && statements
            .list(
                PATIENCE,
                row ->
                    (row.getObject(1) == null || total.toMillis() < row.getLong(1))
                        && !row.getBoolean(2))
            .get(0);
  }

  /** Unlike LOCK, this needs only a column's privilege, and leaves partitions to the scans. */
  private void lock(TableName table) throws SQLException {
    statements.execute("SELECT FROM " + new PostgresSyntax().name(table) + " WHERE FALSE");
  }
}
