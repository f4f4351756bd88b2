package dev.assay.addon;

import dev.assay.Cancellation;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops the server's query on a timeout, a cancellation or an interrupt. A thread that waits for a
 * socket notices none of them, so another thread looks. If the server does not answer the cancel
 * either, the connection is dropped.
 */
public final class Watchdog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger("dev.assay.sql");
  private static final Duration PATROL = Duration.ofMillis(25);
  private static final Duration SHORTEST_GRACE = Duration.ofSeconds(3);
  private static final Duration LONGEST_GRACE = Duration.ofSeconds(10);

  private final Thread runner = Thread.currentThread();
  private final long start = System.nanoTime();
  private final JdbcStatements statements;
  private final Optional<Duration> timeout;
  private final Set<Cancellation> cancellations = new CopyOnWriteArraySet<>();
  private OptionalInt formerNetworkTimeout = OptionalInt.empty();

  /** What stops the work in hand; null while the connection must be left alone. */
  private volatile @Nullable Runnable stopper;

  private volatile boolean closed;
  private @Nullable Runnable lastStopped;

  /** Starts the clock, for work on the calling thread. It stops nothing until it is armed. */
  public Watchdog(
      JdbcStatements statements, Optional<Duration> timeout, Cancellation cancellation) {
    this.statements = statements;
    this.timeout = timeout;
    cancellations.add(cancellation);
    timeout.ifPresent(this::limitNetworkWait);
    // Most runs on small tables are over before a thread would pay.
    after(PATROL, this::patrol);
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** From now on, this cancellation stops the work too. */
  public void alsoCancelOn(Cancellation other) {
    cancellations.add(other);
  }

  /** Whether the work was cancelled, or its thread interrupted. */
  public boolean isCancelled() {
    return cancellations.stream().anyMatch(Cancellation::isCancelled) || runner.isInterrupted();
  }

  /** The time limit, once it has passed. */
  public Optional<Duration> expired() {
    return timeout.filter(limit -> elapsed().compareTo(limit) >= 0);
  }

  public boolean isStopped() {
    return isCancelled() || expired().isPresent();
  }

  /** From now on, cancels the running statement once the work is stopped. */
  public void arm() {
    arm(statements::cancel);
  }

  /** As {@link #arm()}, for work that has its own way to be stopped. */
  public synchronized void arm(Runnable stop) {
    stopper = stop;
  }

  public boolean isArmed() {
    return stopper != null;
  }

  /** Lets statements run, such as those that put the connection back in order. */
  public synchronized void disarm() {
    stopper = null;
  }

  /** Waits for about so long, or until the work is stopped. Rivals do not wake together. */
  public void pause(Duration pause) {
    double jitter = ThreadLocalRandom.current().nextDouble(0.5, 1.5);
    long end = System.nanoTime() + (long) (pause.toNanos() * jitter);
    while (!isStopped() && end - System.nanoTime() > 0) {
      LockSupport.parkNanos(Math.min(PATROL.toNanos(), end - System.nanoTime()));
    }
  }

  private void patrol() {
    while (!closed) {
      stopIfDue();
      LockSupport.parkNanos(PATROL.toNanos());
    }
  }

  private synchronized void stopIfDue() {
    Runnable stop = stopper;
    if (stop != null && isStopped()) {
      if (!stop.equals(lastStopped)) {
        lastStopped = stop;
        // On another thread, since a cancel waits for the server too.
        after(grace(), () -> abortUnlessEnded(stop));
      }
      stop.run();
    }
  }

  private void abortUnlessEnded(Runnable stop) {
    try {
      if (stop.equals(stopper)) {
        statements.connection().abort(Runnable::run);
      }
    } catch (SQLException failure) {
      LOG.debug("could not drop the connection (SQLSTATE {})", failure.getSQLState());
    }
  }

  /** How long the server has to answer a cancel. */
  private Duration grace() {
    return Collections.max(
        List.of(
            SHORTEST_GRACE,
            Collections.min(List.of(timeout.orElse(LONGEST_GRACE), LONGEST_GRACE))));
  }

  /** This also bounds a commit or a rollback, which no cancel reaches. */
  private void limitNetworkWait(Duration limit) {
    if (limit.compareTo(Duration.ofMillis(Integer.MAX_VALUE).minus(grace())) >= 0) {
      return;
    }
    int millis = (int) limit.plus(grace()).toMillis();
    try {
      int former = statements.connection().getNetworkTimeout();
      if (former == 0 || former > millis) {
        statements.connection().setNetworkTimeout(Runnable::run, millis);
        formerNetworkTimeout = OptionalInt.of(former);
      }
    } catch (SQLException unsupported) {
      LOG.debug("the driver has no network timeout (SQLSTATE {})", unsupported.getSQLState());
    }
  }

  private void after(Duration delay, Runnable task) {
    CompletableFuture.delayedExecutor(
            delay.toMillis(), TimeUnit.MILLISECONDS, this::startUnlessClosed)
        .execute(task);
  }

  private void startUnlessClosed(Runnable task) {
    if (!closed) {
      Thread thread = new Thread(task, "assay-watchdog");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Stops watching, and gives the connection its former network timeout. */
  @Override
  public void close() {
    closed = true;
    disarm();
    try {
      if (formerNetworkTimeout.isPresent()) {
        statements.connection().setNetworkTimeout(Runnable::run, formerNetworkTimeout.getAsInt());
      }
    } catch (SQLException gone) {
      LOG.debug("could not reset the network timeout (SQLSTATE {})", gone.getSQLState());
    }
    formerNetworkTimeout = OptionalInt.empty();
  }
}
