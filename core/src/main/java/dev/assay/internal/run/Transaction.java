package dev.assay.internal.run;

import dev.assay.AssayException;
import dev.assay.dialect.Problem;
import dev.assay.dialect.Snapshots;
import dev.assay.dialect.Statements;
import dev.assay.dialect.Transactions;
import java.sql.Connection;
import java.sql.SQLException;

/** The transaction that a run reads in: its own, or the caller's, in which it is a guest. */
final class Transaction {
  private final Statements statements;
  private final Connection connection;
  private final Transactions rules;
  private final Transactions.Entry entry;
  private final Snapshots snapshots;
  private final boolean suspendsAutoCommit;
  private Transactions.Undo undo = () -> {};
  private boolean hasRunSavepoint;
  private boolean hasStepSavepoint;
  private boolean lost;

  private Transaction(Statements statements, Transactions rules, Transactions.Entry entry)
      throws SQLException {
    this.statements = statements;
    this.connection = statements.connection();
    this.rules = rules;
    this.entry = entry;
    this.snapshots = rules.snapshots(entry, statements);
    // A caller can send BEGIN in auto-commit, and turning that mode back on would commit.
    this.suspendsAutoCommit = isOwn() && connection.getAutoCommit();
  }

  /** Begins a transaction, or joins the caller's. If that fails, the connection is as it was. */
  static Transaction begin(Statements statements, Transactions rules, Transactions.Entry entry)
      throws SQLException {
    Transaction transaction = new Transaction(statements, rules, entry);
    try {
      transaction.enter();
      return transaction;
    } catch (SQLException | RuntimeException failure) {
      try {
        transaction.end();
      } catch (SQLException another) {
        failure.addSuppressed(another);
      }
      throw failure;
    }
  }

  /**
   * JDBC forbids this call inside a transaction, and the PostgreSQL and Redshift drivers refuse it.
   */
  static boolean driverSaysOneIsOpen(Connection connection) {
    try {
      connection.setReadOnly(connection.isReadOnly());
      return false;
    } catch (SQLException refused) {
      return true;
    }
  }

  boolean isOwn() {
    return entry.ownsTransaction();
  }

  boolean hasSavepoints() {
    return rules.hasSavepoints();
  }

  Snapshots snapshots() {
    return snapshots;
  }

  /** Starts to read, at first and after {@link #leave}. */
  void enter() throws SQLException {
    if (suspendsAutoCommit && connection.getAutoCommit()) {
      connection.setAutoCommit(false);
    } else if (isOwn()) {
      // An earlier question may have begun a transaction, which cannot be made read-only now.
      connection.rollback();
    } else if (rules.hasSavepoints()) {
      statements.execute("SAVEPOINT assay_run");
      hasRunSavepoint = true;
    }
    undo = snapshots.enter();
  }

  /**
   * Marks the point that {@link #recover} returns to. Locks taken before it outlive a failure.
   *
   * @param worthKeeping false if starting again would cost less than this round trip each time
   */
  void beforeStep(boolean worthKeeping) throws SQLException {
    if (rules.hasSavepoints() && (worthKeeping || hasStepSavepoint || !isOwn())) {
      statements.execute(
          (hasStepSavepoint ? "RELEASE SAVEPOINT assay_step; " : "") + "SAVEPOINT assay_step");
      hasStepSavepoint = true;
    }
  }

  /** Goes on after a failed statement, and says whether the snapshot is still the same. */
  boolean recover(Problem problem) throws SQLException {
    if (hasStepSavepoint) {
      statements.execute("ROLLBACK TO SAVEPOINT assay_step");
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
      connection.rollback();
    } else if (hasRunSavepoint) {
      hasRunSavepoint = false;
      statements.execute("ROLLBACK TO SAVEPOINT assay_run; RELEASE SAVEPOINT assay_run");
    }
    hasStepSavepoint = false;
    Transactions.Undo due = undo;
    undo = () -> {};
    if (!lost) {
      due.run();
    }
  }
}
