package dev.assay.internal.run;

import dev.assay.AssayException;
import dev.assay.Cancellation;
import dev.assay.addon.Database;
import dev.assay.addon.JdbcStatements;
import dev.assay.addon.Watchdog;
import dev.assay.catalog.CheckException;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Problem;
import dev.assay.dialect.SharedSnapshot;
import dev.assay.dialect.Snapshot;
import dev.assay.internal.plan.PlanningContext;
import dev.assay.internal.plan.StatementFailure;
import dev.assay.sql.Select;
import dev.assay.text.Text;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One run's connection and transaction. It sends statements so that the failure of one does not
 * abort the others.
 */
public final class Session implements AutoCloseable {
  static final String OVER = "the run is over";

  /** Until a run is this old or has met a failure, it sets no savepoints, and would start again. */
  private static final Duration CHEAP_TO_REPEAT = Duration.ofMillis(20);

  private final ConnectionSource source;
  private final JdbcStatements statements;
  private final RunOptions options;
  private final Dialect dialect;
  private final Transaction transaction;

  private final Watchdog watchdog;
  private final PlanningContext context;
  private final TableCache tables = new TableCache(this);

  private final Map<Object, StatementFailure> failures = new HashMap<>();
  private final SnapshotRetry retry;
  private final ConflictRetry conflicts;

  /** The work that the run is waiting to try again. */
  private Optional<Object> blocked = Optional.empty();

  private boolean closed;

  private Session(
      JdbcStatements statements,
      Watchdog watchdog,
      ConnectionSource source,
      ZoneId zone,
      RunOptions options)
      throws SQLException {
    this.source = source;
    this.options = options;
    this.statements = statements;
    this.watchdog = watchdog;

    // Asked first, since finding the dialect can itself begin a transaction.
    boolean autoCommit = statements.connection().getAutoCommit();
    boolean borrowed = source instanceof ConnectionSource.Borrowed;
    boolean idle = (autoCommit || borrowed) && !statements.isInTransaction();
    this.dialect =
        options.dialect.isPresent() ? options.dialect.get() : options.installed.of(statements);

    boolean own = idle && !Transaction.mayBeCallers(statements, dialect, autoCommit);
    Snapshot snapshot =
        dialect.snapshot(
            new Snapshot.Options(own, zone, options.timeout, options.visibleRowsOnly), statements);
    boolean keepsSnapshot = own ? snapshot.needsTransaction() : snapshot.isRepeatable();
    this.context =
        new PlanningContext(
            dialect,
            tables::get,
            tables::definition,
            options.clock.instant(),
            zone,
            options.samples,
            keepsSnapshot,
            options.substitution);
    this.transaction = new Transaction(statements, dialect, snapshot, own);
    transaction.begin();
    this.conflicts = new ConflictRetry(transaction, watchdog);
    this.retry = new SnapshotRetry(transaction, tables, watchdog, failures, this::ask);
  }

  /** Does the work in a session, and then leaves the connection as it was found. */
  public static <T> T run(
      ConnectionSource source, ZoneId zone, RunOptions options, Function<Session, T> work) {
    return source.lend(
        connection -> {
          JdbcStatements statements = new JdbcStatements(connection);

          try (Watchdog watchdog = new Watchdog(statements, options.timeout, options.cancellation);
              Session session = new Session(statements, watchdog, source, zone, options)) {
            return work.apply(session);
          } catch (SQLException failure) {
            throw ConnectionSource.cannotStart(failure);
          }
        });
  }

  Dialect dialect() {
    return dialect;
  }

  PlanningContext context() {
    return context;
  }

  RunOptions options() {
    return options;
  }

  /**
   * What has failed so far, under keys that are equal for all that would fail alike. A later pass
   * skips it.
   */
  Map<Object, StatementFailure> failures() {
    return failures;
  }

  List<String> notes() {
    return retry.notes();
  }

  Duration elapsed() {
    return watchdog.elapsed();
  }

  void alsoCancelOn(Cancellation other) {
    watchdog.alsoCancelOn(other);
  }

  Optional<Duration> timeLeft() {
    return options.timeout.map(limit -> limit.minus(elapsed()));
  }

  ConnectionSource source() {
    return source;
  }

  Connection connection() {
    return statements.connection();
  }

  /** The snapshot for other connections, if they can have it. The caller's has rows of its own. */
  Optional<SharedSnapshot> share() {
    try {
      return transaction.isOwn()
          ? send(SharedSnapshot.class, same -> transaction.share())
          : Optional.empty();
    } catch (StatementFailure refused) {
      return Optional.empty();
    }
  }

  /** False where a failed statement would cost the caller their transaction. */
  boolean survivesFailure() {
    return transaction.canRestart();
  }

  boolean ownsTransaction() {
    return transaction.isOwn();
  }

  Snapshot snapshot() {
    return transaction.snapshot();
  }

  /** For work that is being sent: does the part that sends this query, if the dialect admits it. */
  <T> T ifAdmitted(Select query, Database.Work<T> sending) throws SQLException {
    Snapshot.Undo undo = snapshot().admit(query);
    T result;
    try {
      // A driver cancels a statement only once, and the server misses that if it comes too soon.
      Optional<StatementFailure> stopped = stopReason();
      if (stopped.isPresent()) {
        throw stopped.get();
      }
      result = sending.run(snapshot().guard(statements));
    } catch (RuntimeException notTheDatabases) {
      undo.run();
      throw notTheDatabases;
    }
    undo.run();
    return result;
  }

  /**
   * Repeats the work until all that it read came from one sound snapshot.
   *
   * @throws CheckException if there is none to be had
   */
  public <T> T inOneSnapshot(Supplier<T> work) {
    try {
      return retry.repeat(work);
    } catch (SQLException failure) {
      throw fatal(failure);
    }
  }

  /**
   * Runs work that reads rows.
   *
   * @param key equal for work that would fail in the same way
   * @throws StatementFailure if it fails, or the run has been stopped
   */
  <T> T read(Object key, Database.Work<T> work) {
    return read(key, work, work);
  }

  /**
   * As {@link #read(Object, Database.Work)}, with the work that tells if its answer still holds.
   */
  <T> T read(Object key, Database.Work<T> work, Database.Work<T> again) {
    T result = send(key, work);
    retry.noteRead(() -> Objects.equals(result, send(again, again)));
    return result;
  }

  /** As {@link #read}, for work whose answer does not depend on the rows. */
  <T> T send(Object key, Database.Work<T> work) {
    if (closed) {
      throw new IllegalStateException(OVER);
    }
    Optional<StatementFailure> known = Optional.ofNullable(failures.get(key));
    if (known.isPresent()) {
      throw known.get();
    } else if (watchdog.isCancelled()) {
      throw StatementFailure.notTried("the run was cancelled");
    } else if (watchdog.expired().isPresent()) {
      throw blocked.isPresent()
          ? stopReason().orElseThrow()
          : StatementFailure.notTried("the run timed out before this check");
    }
    try {
      transaction.beforeStep(!failures.isEmpty() || elapsed().compareTo(CHEAP_TO_REPEAT) > 0);
      Duration start = elapsed();
      try {
        T result = watched(work);
        blocked = blocked.filter(other -> !other.equals(key));
        return result;
      } catch (SQLException failure) {
        throw recover(key, failure, elapsed().minus(start));
      }
    } catch (SQLException failure) {
      throw fatal(failure);
    }
  }

  /** Makes the transaction usable again, and gives the failure unless the work is tried again. */
  private StatementFailure recover(Object key, SQLException failure, Duration took)
      throws SQLException {
    Problem problem = statements.explain(failure, dialect);
    if (problem.reach() == Problem.Reach.CONNECTION) {
      throw failure;
    }
    boolean yields = conflicts.appliesTo(problem);
    if (yields && conflicts.restart(problem, took)) {
      blocked = Optional.of(key);
      retry.again();
    }
    blocked = Optional.empty();
    boolean sameSnapshot = !yields && transaction.recover(problem);
    StatementFailure unanswered = stopReason().orElseGet(() -> StatementFailure.failed(problem));
    retry.noteFailure(key, unanswered, sameSnapshot);
    return unanswered;
  }

  /** Why the watchdog stops statements, if it does. To the database they are just cancelled. */
  Optional<StatementFailure> stopReason() {
    if (watchdog.isCancelled()) {
      return Optional.of(StatementFailure.notTried("the run was cancelled"));
    }
    return watchdog
        .expired()
        .map(
            limit ->
                "timed out after "
                    + Text.duration(limit)
                    + "; raise the timeout or narrow the scope")
        .map(message -> StatementFailure.failed(new Problem(Problem.Reach.STATEMENT, message)));
  }

  private <T> T watched(Database.Work<T> work) throws SQLException {
    watchdog.arm();
    try {
      return work.run(snapshot().guard(statements));
    } finally {
      watchdog.disarm();
    }
  }

  /** Leaves the driver's exception out, since its text can quote a value. */
  private AssayException fatal(SQLException failure) {
    Problem problem = statements.explain(failure, dialect);
    boolean wasDropped = problem.reach() == Problem.Reach.CONNECTION && watchdog.isStopped();
    return new AssayException(
        "the run cannot go on: "
            + (wasDropped
                ? "it was stopped, and the database did not answer, so its connection is closed"
                : problem.message()));
  }

  @Override
  public void close() {
    closed = true;
    tables.close();
    try {
      transaction.end();
    } catch (SQLException failure) {
      throw fatal(failure);
    }
  }

  private List<String> ask(String query) {
    try {
      return send(query, same -> same.rows(query, row -> row.getString(1)));
    } catch (StatementFailure failure) {
      if (failure.mayBeOneCheck()) {
        return List.of();
      }
      throw failure;
    }
  }
}
