package dev.assay.internal.run;

import dev.assay.addon.Watchdog;
import dev.assay.dialect.Problem;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Makes a run yield to other transactions. After a deadlock, or a lock that it did not get soon, it
 * releases its own locks, pauses and starts again.
 */
final class ConflictRetry {
  private static final int MOST_CONFLICTS = 3;
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

  private final Transaction transaction;
  private final Watchdog watchdog;
  private int conflicts;
  private Duration waited = Duration.ZERO;

  ConflictRetry(Transaction transaction, Watchdog watchdog) {
    this.transaction = transaction;
    this.watchdog = watchdog;
  }

  boolean appliesTo(Problem problem) {
    return (problem.reach() == Problem.Reach.LOCK || problem.reach() == Problem.Reach.CONFLICT)
        && transaction.canRestart()
        && !watchdog.isStopped();
  }

  /** Takes a new snapshot, and says whether the failed statement is worth another try in it. */
  boolean restart(Problem problem, Duration attempt) throws SQLException {
    transaction.leave();
    waited = waited.plus(attempt);
    boolean retries =
        problem.reach() == Problem.Reach.LOCK
            ? transaction.snapshot().keepsWaiting(attempt, waited)
            : ++conflicts <= MOST_CONFLICTS;
    if (retries) {
      Duration pause = Collections.min(List.of(waited.dividedBy(8), LONGEST_PAUSE));
      watchdog.pause(pause);
      waited = waited.plus(pause);
    }
    transaction.enter();
    return retries;
  }
}
