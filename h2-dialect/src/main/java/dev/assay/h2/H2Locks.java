package dev.assay.h2;

import static dev.assay.h2.H2Syntax.SYNTAX;

import dev.assay.dialect.Statements;
import dev.assay.sql.TableName;
import dev.assay.write.Locks;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Emulates a table lock, which H2 lacks: a key that a transaction has inserted and deleted stays
 * locked until it ends.
 */
record H2Locks(Statements statements) implements Locks {
  static final String TIMEOUT = "LOCK_TIMEOUT";

  /** A lock timeout, and a row that another transaction is changing. */
  static final Set<String> BUSY = Set.of("HYT00", "90131");

  /** Even IF NOT EXISTS would lock the whole catalog until the transaction ends. */
  @Override
  public Optional<String> missingLockTable(TableName table) throws SQLException {
    return new H2WriteCatalog(statements).isTable(beside(table))
        ? Optional.empty()
        : Optional.of(
            "CREATE GLOBAL TEMPORARY TABLE IF NOT EXISTS %s (id BIGINT PRIMARY KEY) TRANSACTIONAL"
                .formatted(beside(table).sql(SYNTAX)));
  }

  @Override
  public boolean areNative() {
    return false;
  }

  @Override
  public void lock(TableName table) throws SQLException {
    String locks = beside(table).sql(SYNTAX);
    int id = table.table().hashCode();
    statements.execute("INSERT INTO " + locks + " VALUES (" + id + ")");
    statements.execute("DELETE FROM " + locks + " WHERE id = " + id);
  }

  @Override
  public Map<String, String> timeoutSettings(Duration wait) {
    return Map.of(TIMEOUT, Long.toString(wait.toMillis()));
  }

  @Override
  public Optional<String> skipLocked() throws SQLException {
    boolean hasClause = statements.connection().getMetaData().getDatabaseMinorVersion() >= 2;
    return Optional.of("FOR UPDATE SKIP LOCKED").filter(clause -> hasClause);
  }

  /** The table that holds this one's lock. */
  private static TableName beside(TableName table) {
    return TableName.of(table.schema().orElseThrow(), "assay_locks");
  }
}
