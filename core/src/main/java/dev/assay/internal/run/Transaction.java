package dev.assay.internal.run;

import dev.assay.AssayException;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Problem;
import dev.assay.dialect.SharedSnapshot;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** The transaction that a run reads in: its own, or the caller's, which it never ends. */
final class Transaction {
  private static final String RUN = "assay_run";
  private static final String STEP = "assay_step";

  private final Statements statements;
  private final Connection connection;
  private final Optional<Dialect.Savepoints> savepoints;
  private final boolean isOwn;
  private final Snapshot snapshot;
  private final boolean suspendsAutoCommit;
  private Snapshot.Undo undo = () -> {};
  private boolean hasRunSavepoint;
  private boolean hasStepSavepoint;
  private boolean lost;

  Transaction(Statements statements, Dialect dialect, Snapshot snapshot, boolean isOwn)
      throws SQLException {
    this.statements = statements;
    this.connection = statements.connection();
    this.savepoints = dialect.savepoints();
    this.isOwn = isOwn;
    this.snapshot = snapshot;
    // A caller can send BEGIN in auto-commit, and turning that mode back on would commit.
    this.suspendsAutoCommit = isOwn() && connection.getAutoCommit() && snapshot.needsTransaction();
  }

  /** Whether there may be work of the caller's on a connection that its driver calls idle. */
  static boolean mayBeCallers(Statements statements, Dialect dialect, boolean autoCommit)
      throws SQLException {
    return dialect.isInTransaction(statements) || (!autoCommit && dialect.mayHoldWork(statements));
  }

  /** Begins a transaction, or joins the caller's. If that fails, the connection is as it was. */
  void begin() throws SQLException {
    try {
      enter();
    } catch (SQLException | RuntimeException failure) {
      try {
        end();
      } catch (SQLException another) {
        failure.addSuppressed(another);
      }
      throw failure;
    }
  }

  boolean isOwn() {
    return isOwn;
  }

  boolean hasSavepoints() {
    return savepoints.isPresent();
  }

  Snapshot snapshot() {
    return snapshot;
  }

  /** Starts to read, at first and after {@link #leave}. */
  void enter() throws SQLException {
    if (suspendsAutoCommit && connection.getAutoCommit()) {
      connection.setAutoCommit(false);
    } else if (isOwn()) {
      // An earlier question may have begun a transaction, which cannot be made read-only now.
      rollBack();
    } else if (savepoints.isPresent()) {
      statements.execute(savepoints.get().set().formatted(RUN));
      hasRunSavepoint = true;
    }
    undo = snapshot.enter();
  }

  /**
   * Marks the point that {@link #recover} returns to. Locks taken before it outlive a failure.
   *
   * @param worthKeeping false if starting again would cost less than this round trip each time
   */
  void beforeStep(boolean worthKeeping) throws SQLException {
    if (savepoints.isPresent() && (worthKeeping || hasStepSavepoint || !isOwn())) {
      Dialect.Savepoints sql = savepoints.get();
      statements.execute(
          (hasStepSavepoint ? sql.release().formatted(STEP) + "; " : "")
              + sql.set().formatted(STEP));
      hasStepSavepoint = true;
    }
  }

  /** Lets other connections read the snapshot. If that fails, it is lost. */
  Optional<SharedSnapshot> share() throws SQLException {
    if (hasStepSavepoint) {
      hasStepSavepoint = false;
      statements.execute(savepoints.orElseThrow().release().formatted(STEP));
    }
    return snapshot.share();
  }

  /** Goes on after a failed statement, and says whether the snapshot is still the same. */
  boolean recover(Problem problem) throws SQLException {
    if (hasStepSavepoint) {
      statements.execute(savepoints.orElseThrow().rollBack().formatted(STEP));
      return true;
    } else if (snapshot.survivedFailure()) {
      return true;
    } else if (isOwn()) {
      restart();
      return false;
    }
    lost = true;
    throw new AssayException(
        "a check failed inside your transaction, and this database has no savepoints, "
            + "so the transaction is aborted and its changes are lost: roll it back. The cause: "
            + problem.message());
  }

  void restart() throws SQLException {
    leave();
    enter();
  }

  /** Whether {@link #restart} releases the run's locks, and loses nothing of the caller's. */
  boolean canRestart() {
    return isOwn() || hasSavepoints();
  }

  /** Leaves the connection as it was found. */
  void end() throws SQLException {
    leave();
    if (suspendsAutoCommit) {
      connection.setAutoCommit(true);
    }
  }

  /** Ends the snapshot, and releases the locks that the run took. */
  void leave() throws SQLException {
    if (isOwn()) {
      rollBack();
    } else if (hasRunSavepoint) {
      hasRunSavepoint = false;
      Dialect.Savepoints sql = savepoints.orElseThrow();
      statements.execute(sql.rollBack().formatted(RUN) + "; " + sql.release().formatted(RUN));
    }
    hasStepSavepoint = false;
    Snapshot.Undo due = undo;
    undo = () -> {};
    try {
      due.run();
    } catch (SQLException failure) {
      // An aborted transaction may take no statement, and the caller already knows of it.
      if (!lost) {
        throw failure;
      }
    }
  }

  private void rollBack() throws SQLException {
    if (snapshot.needsTransaction() || !connection.getAutoCommit()) {
      connection.rollback();
    }
  }
}
