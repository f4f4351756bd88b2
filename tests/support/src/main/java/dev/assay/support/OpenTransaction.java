package dev.assay.support;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** Another session's transaction, which holds its locks until it is committed or closed. */
public final class OpenTransaction implements AutoCloseable {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  private final Connection connection;

  /** Begins it as the database's owner, with no guard, and runs these statements. */
  public OpenTransaction(TestDatabase database, String... statements) throws SQLException {
    connection = database.owner().dataSource().getConnection();
    connection.setAutoCommit(false);
    execute(statements);
  }

  /** Returns once so many sessions of the database wait for a lock. */
  public static void awaitBlocked(TestDatabase database, int sessions) {
    String blocked =
        database.engine() == Engine.H2
            ? "SELECT COUNT(*) FROM information_schema.sessions WHERE blocker_id IS NOT NULL"
            : "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    long start = System.nanoTime();
    while (database.count(blocked) < sessions) {
      if (System.nanoTime() - start > LONGEST_WAIT.toNanos()) {
        throw new AssertionError("nobody waits for a lock");
      }
    }
  }

  public void execute(String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  public void commit() throws SQLException {
    connection.commit();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
