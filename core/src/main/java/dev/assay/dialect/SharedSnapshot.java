package dev.assay.dialect;

import java.sql.SQLException;
import java.util.Optional;

/**
 * A run's snapshot as other connections can read it, for as long as the run's transaction lasts.
 * Several threads call it at once, each with its own connection.
 */
public interface SharedSnapshot {
  /** The same snapshot for another connection. Entering it fails if that cannot read it. */
  Snapshot join(Statements other);

  /**
   * All that decides a query's answer besides the snapshot, such as the server, the user and the
   * settings. Another connection may answer the query only if it gives the same text as the run's.
   *
   * @return empty if the answer may depend on something that cannot be compared
   */
  Optional<String> fingerprint(String query, Statements statements) throws SQLException;

  /** Whether a table that another connection has read may have been replaced since the snapshot. */
  boolean isStale(Statements other) throws SQLException;
}
