package dev.assay.dialect;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.dialect.Transactions.Undo;
import dev.assay.sql.Select;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** The snapshots of one run: how each is taken, what it may read, and whether it was sound. */
public interface Snapshots {
  /** What a dialect can ask of the run while it verifies a snapshot. */
  interface Verifier {
    /** Ends the snapshot and takes a new one. Only in a transaction of Assay's own. */
    void renew() throws SQLException;

    /**
     * The first column of a query's few rows, under the run's timeout; empty if the database
     * rejects it.
     *
     * @throws CheckException if the run was stopped
     */
    List<String> ask(String query);
  }

  /**
   * Prepares the transaction, again after each restart. In Assay's own, auto-commit is off. In the
   * caller's, a savepoint is already set where there are savepoints, and is rolled back before the
   * result runs.
   */
  Undo enter() throws SQLException;

  /**
   * Sees each table or query as it is resolved.
   *
   * @throws CheckException to refuse it, as where rows may be hidden
   */
  default void admit(Table table) throws SQLException {}

  /**
   * Sees each query just before it is sent. The result runs after it, unless the database failed
   * it.
   *
   * @throws CheckException to refuse it
   */
  default Undo admit(Select query) throws SQLException {
    return () -> {};
  }

  /**
   * Whether a table that was read may have been replaced since the snapshot.
   *
   * @throws CheckException if that cannot be told
   */
  default boolean isStale(Verifier run) throws SQLException {
    return false;
  }

  /**
   * Asked after {@link #isStale}: whether a table may have been replaced, though only its rows can
   * tell. The run then sends its queries again in the same snapshot, and compares their answers.
   */
  default boolean doubtsRows() {
    return false;
  }

  /**
   * Whether a TRUNCATE since the snapshot can escape {@link #isStale}. A run that finds no rows
   * then looks once more, in a new snapshot.
   */
  default boolean missesTruncation() {
    return false;
  }

  /**
   * Whether to start again after a statement gave up waiting for a lock. The run has released its
   * own locks, and {@link #enter} is undone.
   *
   * @param attempt how long that statement took
   * @param total how long the run has waited for locks
   */
  default boolean keepsWaiting(Duration attempt, Duration total) throws SQLException {
    return false;
  }

  /** Asked after {@link #isStale}: what the report must say about the rows that it covers. */
  default List<String> notes() {
    return List.of();
  }
}
