package dev.assay.dialect;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.dialect.Snapshot.Undo;
import dev.assay.sql.Select;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The state of the database that one run reads: how it is taken, what may be read in it, and
 * whether it held. A run that starts again enters the same object again.
 */
public interface Snapshot {
  /**
   * What a run asks for.
   *
   * @param ownsTransaction true if the transaction is new and Assay will roll it back; false if it
   *     is the caller's
   * @param zone the zone in which the session must read timestamps
   * @param timeout the most that a statement may take
   * @param visibleRowsOnly whether the caller accepts that row-level security hides rows
   */
  record Options(
      boolean ownsTransaction, ZoneId zone, Optional<Duration> timeout, boolean visibleRowsOnly) {
    /** The timeout for a server that counts it in an int of milliseconds, where 0 means none. */
    public Optional<Long> timeoutMillis() {
      return timeout
          .filter(limit -> limit.compareTo(Duration.ofMillis(Integer.MAX_VALUE)) < 0)
          .map(limit -> limit.toMillis() + 1);
    }
  }

  /** Puts back what a rollback does not. */
  interface Undo {
    void run() throws SQLException;
  }

  /** What a snapshot can ask of the run that has read it. */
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

    /** Sends the run's queries again, and says whether each gives the same answer. */
    boolean answersRepeat();

    /** Does the run again, keeps the new results, and says whether their statuses are the same. */
    boolean runAgain();

    /** The rows in the suite's scope, if they were counted. */
    OptionalLong rows();

    /** Adds to the report why it may not cover every stored row. */
    void note(String text);
  }

  /**
   * Prepares the transaction, again after each restart. In Assay's own, auto-commit is off, if it
   * {@link #needsTransaction}. In the caller's, a savepoint is already set where there are
   * savepoints, and is rolled back before the result runs.
   */
  Undo enter() throws SQLException;

  /** Whether all statements of the caller's open transaction see the same rows. */
  boolean isRepeatable() throws SQLException;

  /**
   * False for a database whose transactions give a run nothing, since each statement sees other
   * rows anyway. The run then begins none, keeps no snapshot, and takes all the numbers of a
   * verdict from one statement.
   */
  default boolean needsTransaction() {
    return true;
  }

  /**
   * What the run's statements go through, for a database that cannot make a transaction read-only.
   */
  default Statements guard(Statements statements) {
    return statements;
  }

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
   * Whether the transaction goes on after the statement that just failed. Asked only without a
   * savepoint.
   */
  default boolean survivedFailure() {
    return false;
  }

  /**
   * Asked after the last query: whether a table may have been replaced under the run, which then
   * starts again.
   *
   * @throws CheckException if that cannot be told
   */
  default boolean isStale(Verifier run) throws SQLException {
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

  /**
   * Lets other connections read this snapshot, where the database can. Asked only in a transaction
   * of Assay's own, outside any savepoint.
   */
  default Optional<SharedSnapshot> share() throws SQLException {
    return Optional.empty();
  }

  /**
   * Makes values print alike in any session, for a reconciliation.
   *
   * @param idles whether the transaction will be idle while another database works
   */
  default void prepareToCompare(boolean idles) throws SQLException {}
}
