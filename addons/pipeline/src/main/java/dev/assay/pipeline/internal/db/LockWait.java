package dev.assay.pipeline.internal.db;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.dialect.Problem;
import dev.assay.sql.TableName;
import dev.assay.text.Text;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Waits for locks in short tries. Writers queue behind a waiting lock request, and behind the locks
 * that it already holds, so each try that fails releases them all and pauses.
 *
 * @param limit how long to keep trying, unless the session's own timeouts are shorter
 * @param eachTry how long a try waits, if the caller chose
 * @param table the one that the work locks, if any
 */
public record LockWait(Duration limit, Optional<Duration> eachTry, Optional<TableName> table) {
  private static final String TIMED_OUT = "55P03";

  private static final Duration FIRST_TRY = Duration.ofMillis(50);
  private static final Duration SHORT_TRY = Duration.ofMillis(250);

  /**
   * Some tries wait longer, to outlast slow writers. PostgreSQL cancels an autovacuum for a waiter
   * of one second, and a waiter of under two is itself the victim of any deadlock that it is in.
   */
  static final Duration LONG_TRY = Duration.ofMillis(1_500);

  private static final int TRIES_TO_A_LONG_ONE = 8;
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

  /** Work that is told how long it may wait for a lock. */
  public interface Try<T> {
    T run(Duration wait) throws SQLException;
  }

  /** For a try that ended in another way than the database's own lock timeout. */
  public static SQLException timedOut() {
    return new SQLTimeoutException("lock timeout", TIMED_OUT);
  }

  public static boolean isTimeout(SQLException failure, Link link) {
    return TIMED_OUT.equals(failure.getSQLState()) || link.vendor().isLockTimeout(failure);
  }

  public static LockWait upTo(Duration limit) {
    return new LockWait(limit, Optional.empty(), Optional.empty());
  }

  /**
   * Runs the work until it gets its locks.
   *
   * @param release takes back a try
   * @throws StoppedException if it does not get them in time
   */
  @CanIgnoreReturnValue
  public <T> T run(Link link, Try<T> work, Retries.Reset release) throws SQLException {
    Duration start = link.watchdog().elapsed();
    for (int tries = 0; ; tries++) {
      Duration wait = waitOf(tries, link.watchdog().elapsed().minus(start), link.vendor());
      try {
        return work.run(wait);
      } catch (SQLException failure) {
        if (!isTimeout(failure, link)) {
          throw failure;
        }
      }
      release.run();
      Duration waited = link.watchdog().elapsed().minus(start);
      if (waited.compareTo(least(limit, link.vendor().sessionLockLimit(link).orElse(limit))) >= 0) {
        throw new StoppedException(
            "%s after %s; another transaction holds it"
                .formatted(
                    Problem.LOCK_TIMEOUT, Text.duration(waited.truncatedTo(ChronoUnit.MILLIS))));
      }
      link.watchdog().pause(least(wait.multipliedBy(2), LONGEST_PAUSE));
      link.requireRunning();
      if (link.vendor().blocksLockHolder(table, link)) {
        throw Retries.conflict();
      }
    }
  }

  /**
   * As {@link #run}, where each try is a transaction of its own, or a savepoint in the caller's.
   */
  @CanIgnoreReturnValue
  public <T> T inTransaction(Link link, Work<T> work) throws SQLException {
    return run(
        link,
        wait -> Retries.inTransaction(link, () -> link.waitingAtMost(wait, work)),
        link.transaction()::rollback);
  }

  private Duration waitOf(int tries, Duration waited, Vendor vendor) {
    if (eachTry.isPresent()) {
      return eachTry.get();
    } else if (tries == 0) {
      return FIRST_TRY;
    }
    return tries % TRIES_TO_A_LONG_ONE == 0
        ? least(vendor.longestLockTry(), Collections.max(List.of(LONG_TRY, waited.dividedBy(4))))
        : SHORT_TRY;
  }

  private static Duration least(Duration one, Duration other) {
    return one.compareTo(other) <= 0 ? one : other;
  }
}
