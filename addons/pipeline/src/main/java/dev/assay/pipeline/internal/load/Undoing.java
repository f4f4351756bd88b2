package dev.assay.pipeline.internal.load;

import dev.assay.pipeline.internal.db.Link;
import java.sql.SQLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes back a load that did not finish, and as little of the caller's work as the database allows.
 */
final class Undoing {
  private static final Logger LOG = LoggerFactory.getLogger("dev.assay.pipeline");

  private static final String STAGED = "assay_staged";

  private final Link link;
  private final Scratch scratch;
  private final String savepoint;
  private boolean marked;
  private boolean hasWritten;
  private boolean hasCheckpoint;
  private boolean lostTransaction;

  Undoing(Link link, Scratch scratch, String runId) {
    this.link = link;
    this.scratch = scratch;
    this.savepoint = "assay_" + runId;
  }

  /** Marks where the caller's work ends. */
  void mark() throws SQLException {
    if (!link.transaction().isOwn() && link.hasSavepoints()) {
      link.execute("SAVEPOINT " + savepoint);
      marked = true;
    }
  }

  /**
   * Makes the temporary tables outlast a failed statement: by a savepoint, or else by a commit if
   * that commits nothing of the caller's or a filler's.
   */
  void checkpoint() throws SQLException {
    if (link.hasSavepoints()) {
      link.execute("SAVEPOINT " + STAGED);
      hasCheckpoint = true;
    } else if (link.transaction().isOwn() && !hasWritten) {
      link.transaction().commit();
      hasCheckpoint = true;
    }
  }

  boolean hasCheckpoint() {
    return hasCheckpoint;
  }

  /** Goes back to the latest checkpoint. */
  void rewind() throws SQLException {
    if (link.hasSavepoints()) {
      link.execute("ROLLBACK TO SAVEPOINT " + STAGED);
    } else {
      link.transaction().rollback();
    }
  }

  /** Notes that lasting tables are about to change. */
  void beforeWriting() {
    hasWritten = true;
  }

  boolean hasWritten() {
    return hasWritten;
  }

  /** Leaves the load's work in the caller's transaction, without its tables. */
  void keep() throws SQLException {
    if (!link.transaction().isOwn()) {
      scratch.drop();
    }
    if (marked) {
      link.execute("RELEASE SAVEPOINT " + savepoint);
    }
  }

  /** Drops the load's tables once its own transaction has been committed. Never throws. */
  void tidy() {
    if (link.transaction().isOwn()) {
      undo();
    }
  }

  /** Rolls back the load's own transaction, and drops tables that an earlier one committed. */
  void restart() throws SQLException {
    link.transaction().rollback();
    scratch.drop();
    link.transaction().commit();
    hasWritten = false;
    hasCheckpoint = false;
  }

  /** Takes the load back. Nothing stops that. */
  void undo() {
    link.watchdog().disarm();
    try {
      if (link.transaction().isOwn()) {
        restart();
      } else if (marked) {
        link.execute("ROLLBACK TO SAVEPOINT " + savepoint);
        keep();
      } else if (hasWritten) {
        // Without savepoints, only a failed statement keeps the caller from committing half a load.
        lostTransaction = true;
        link.execute("SELECT 1 / 0");
        link.connection().rollback();
      } else {
        scratch.drop();
        link.execute("SELECT 1");
      }
    } catch (SQLException failure) {
      LOG.debug("the transaction has ended (SQLSTATE {})", failure.getSQLState());
      lostTransaction = true;
    }
  }

  /**
   * After {@link #undo}: whether the connection, or the caller's transaction on it, is unusable.
   */
  boolean lostTransaction() {
    return lostTransaction;
  }
}
