package dev.assay.pipeline.internal.db;

import dev.assay.sql.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;

/**
 * H2 has no LOCK TABLE, but a key that a transaction has inserted and deleted is held to its end.
 */
final class H2Locks {
  private static final String LOCKS = "assay_locks";

  /** A lock timeout, and a row that another transaction is changing. */
  private static final Set<String> BUSY = Set.of("HYT00", "90131");

  private H2Locks() {}

  /** The table that holds this one's lock. */
  static TableName beside(TableName table) {
    return TableName.of(table.schema().orElseThrow(), LOCKS);
  }

  static void create(TableName table, Link link) throws SQLException {
    String ddl =
        "CREATE GLOBAL TEMPORARY TABLE IF NOT EXISTS %s (id BIGINT PRIMARY KEY) TRANSACTIONAL"
            .formatted(link.name(beside(table)));
    LockWait.upTo(Duration.ofMinutes(5))
        .run(link, wait -> link.waitingAtMost(wait, () -> link.execute(ddl)), () -> {});
  }

  static void take(TableName table, Link link) throws SQLException {
    String locks = link.name(beside(table));
    int id = table.table().hashCode();
    link.write("INSERT INTO " + locks + " VALUES (" + id + ")");
    link.execute("DELETE FROM " + locks + " WHERE id = " + id);
  }

  static boolean isBusy(SQLException failure) {
    return BUSY.contains(String.valueOf(failure.getSQLState()));
  }
}
