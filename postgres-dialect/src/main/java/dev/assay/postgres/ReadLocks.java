package dev.assay.postgres;

import static dev.assay.postgres.PostgresSyntax.SYNTAX;

import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.dialect.Statements;
import dev.assay.sql.TableName;
import dev.assay.write.Locks;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Keeps a run's table locks out of deadlocks. PostgreSQL ends whichever transaction finds the
 * cycle, which can be a migration. So a run never waits long while it holds a lock, and it takes
 * the locks of all its tables before its first scan.
 */
final class ReadLocks {
  /** Far below deadlock_timeout, after which a waiter looks for a cycle. */
  static final Duration WAIT = Duration.ofMillis(50);

  private final Statements statements;
  private final List<TableName> unlocked = new ArrayList<>();
  private int sources;
  private boolean atOnce;

  ReadLocks(Statements statements) {
    this.statements = statements;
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
    Locks locks = new PostgresLocks(statements);
    return attempt.compareTo(WAIT) >= 0
        && locks.sessionLimit().filter(limit -> total.compareTo(limit) >= 0).isEmpty()
        && !locks.blocksHolder(Optional.empty());
  }

  /** Unlike LOCK, this needs only a column's privilege, and leaves partitions to the scans. */
  private void lock(TableName table) throws SQLException {
    statements.execute("SELECT FROM " + table.sql(SYNTAX) + " WHERE FALSE");
  }
}
