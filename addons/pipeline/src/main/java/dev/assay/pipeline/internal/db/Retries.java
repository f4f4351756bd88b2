package dev.assay.pipeline.internal.db;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Savepoint;
import java.time.Duration;

/** Runs work again after it lost a race with another transaction. */
public final class Retries {
  private static final int ATTEMPTS = 4;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(20);

  /** Takes back a failed attempt. */
  public interface Reset {
    void run() throws SQLException;
  }

  private Retries() {}

  /**
   * Runs and commits work. In the caller's transaction it is run once and not committed, and a
   * failure takes back only the work, if the database has savepoints.
   */
  @CanIgnoreReturnValue
  public static <T> T inTransaction(Link link, Work<T> work) throws SQLException {
    Work<T> committed =
        () -> {
          T result = work.run();
          link.transaction().commit();
          return result;
        };
    return link.transaction().isOwn()
        ? of(link, committed, link.transaction()::rollback)
        : asGuest(link, work);
  }

  private static <T> T asGuest(Link link, Work<T> work) throws SQLException {
    if (!link.hasSavepoints()) {
      return work.run();
    }
    Savepoint before = link.connection().setSavepoint();
    try {
      return work.run();
    } catch (SQLException | RuntimeException failure) {
      link.connection().rollback(before);
      throw failure;
    } finally {
      link.connection().releaseSavepoint(before);
    }
  }

  /** For a deadlock that Assay noticed itself, or one that a check reported. */
  public static SQLException conflict() {
    return new SQLTransactionRollbackException("conflict", "40001");
  }

  /** Runs work until it has no conflict, four times at most. */
  public static <T> T of(Link link, Work<T> work, Reset reset) throws SQLException {
    for (int attempt = 1; ; attempt++) {
      try {
        return work.run();
      } catch (SQLException failure) {
        if (attempt == ATTEMPTS || !link.vendor().isConflict(failure)) {
          throw failure;
        }
        try {
          reset.run();
        } catch (SQLException transactionIsGone) {
          throw failure;
        }
        link.watchdog().pause(FIRST_PAUSE.multipliedBy(1L << attempt));
        link.requireRunning();
      }
    }
  }
}
