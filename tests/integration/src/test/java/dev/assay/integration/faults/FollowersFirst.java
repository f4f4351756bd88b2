package dev.assay.integration.faults;

import dev.assay.RunListener;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.SimpleDataSource;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;

/**
 * Gives a run's own connection and its followers a data source each, and holds the first back until
 * the others have done all that they can. On a small table it would else finish before they join.
 */
final class FollowersFirst implements RunListener {
  private final DataSource leader;
  private final DataSource others;
  private final int followers;
  private final AtomicInteger started = new AtomicInteger();
  private final AtomicInteger answered = new AtomicInteger();
  private final AtomicInteger failed = new AtomicInteger();
  private boolean onlyUntilStarted;
  private Runnable beforeLeaderReads = () -> {};

  FollowersFirst(DataSource leader, DataSource others, int followers) {
    this.leader = leader;
    this.others = others;
    this.followers = followers;
  }

  Validator validator() {
    return Validator.on(
            new SimpleDataSource(() -> (isFollower() ? others : leader).getConnection()))
        .withConnectionsPerSuite(1 + followers)
        .withListener(this);
  }

  void onlyUntilAStatementStarts() {
    onlyUntilStarted = true;
  }

  void beforeLeaderReads(Runnable action) {
    beforeLeaderReads = action;
  }

  /** The statements whose rows a follower has read. */
  int answered() {
    return answered.get();
  }

  int failed() {
    return failed.get();
  }

  @Override
  public void statementStarted(Suite suite, String sql) {
    if (isFollower()) {
      started.incrementAndGet();
      return;
    }
    long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
    while (Thread.getAllStackTraces().keySet().stream().anyMatch(FollowersFirst::isFollower)
        && !(onlyUntilStarted && started.get() > 0)
        && deadline - System.nanoTime() > 0) {
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
    beforeLeaderReads.run();
  }

  @Override
  public void statementEnded(Suite suite, String sql, Duration elapsed, boolean succeeded) {
    if (isFollower()) {
      (succeeded ? answered : failed).incrementAndGet();
    }
  }

  private static boolean isFollower() {
    return isFollower(Thread.currentThread());
  }

  private static boolean isFollower(Thread thread) {
    return thread.getName().equals("assay-follower");
  }
}
