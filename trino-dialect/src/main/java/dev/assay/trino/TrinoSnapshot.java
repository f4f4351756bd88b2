package dev.assay.trino;

import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import java.sql.SQLException;
import java.time.ZoneOffset;

/**
 * A run's session on Trino. Whether a transaction keeps a snapshot is up to each connector, and
 * most keep none, so a run counts on none.
 */
record TrinoSnapshot(Snapshot.Options options, Statements statements) implements Snapshot {
  @Override
  public Undo enter() throws SQLException {
    String wanted =
        options.zone().normalized().equals(ZoneOffset.UTC)
            ? "UTC"
            : options.zone().normalized().getId();
    String found;
    try {
      found = statements.rows("SELECT CURRENT_TIMEZONE()", row -> row.getString(1)).get(0);
    } catch (SQLException failure) {
      // The driver first reaches the server here.
      throw TrinoErrors.withSqlState(failure);
    }
    if (found.equals(wanted)) {
      return () -> {};
    }
    setZone(wanted);
    return () -> setZone(found);
  }

  @Override
  public boolean isRepeatable() {
    return false;
  }

  @Override
  public boolean needsTransaction() {
    return false;
  }

  /** A failure aborts a transaction, and a run has one only if it is the caller's. */
  @Override
  public boolean survivedFailure() {
    return options.ownsTransaction();
  }

  private void setZone(String zone) throws SQLException {
    statements.execute("SET TIME ZONE " + TrinoSyntax.text(zone));
  }
}
