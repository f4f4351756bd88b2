package dev.assay;

import static java.util.Objects.requireNonNull;

import dev.assay.addon.Database;
import dev.assay.addon.TableSubstitution;
import dev.assay.dialect.Dialect;
import dev.assay.internal.run.ConnectionSource;
import dev.assay.internal.run.DryRun;
import dev.assay.internal.run.ParallelTasks;
import dev.assay.internal.run.RunEvents;
import dev.assay.internal.run.RunOptions;
import dev.assay.internal.run.Session;
import dev.assay.internal.run.SessionDatabase;
import dev.assay.internal.run.SuiteRun;
import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import java.sql.Connection;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;

/**
 * Runs suites on a database. Immutable and thread-safe: each {@code with} method returns a copy.
 *
 * <pre>{@code
 * ValidationReport report = Validator.on(dataSource).withTimeout(Duration.ofMinutes(5)).validate(orders);
 * }</pre>
 *
 * <p>A check that cannot run is an {@link Status#ERROR} in the report. A run throws {@link
 * AssayException} only if the database cannot be reached, or the caller's transaction was lost.
 */
public final class Validator {
  private static final int MOST_SAMPLES = 10_000;

  private final ConnectionSource source;
  private final RunOptions options;

  private Validator(ConnectionSource source, RunOptions options) {
    this.source = source;
    this.options = options;
  }

  /**
   * Borrows one connection for each run, reads one snapshot in a transaction that cannot write, and
   * hands the connection back as it was.
   */
  public static Validator on(DataSource dataSource) {
    return new Validator(
        new ConnectionSource.Borrowed(requireNonNull(dataSource, "dataSource is null")),
        new RunOptions());
  }

  /**
   * Runs on the caller's connection, where it sees uncommitted rows and temporary tables. It never
   * ends the caller's transaction, and leaves no setting changed. Runs from several threads take
   * turns.
   */
  public static Validator on(Connection connection) {
    return new Validator(
        new ConnectionSource.Given(requireNonNull(connection, "connection is null")),
        new RunOptions());
  }

  /** Takes "now" from this clock, once a run. */
  public Validator withClock(Clock clock) {
    return with(next -> next.clock = requireNonNull(clock, "clock is null"));
  }

  /** Shows so many failing rows of each check, from 0 to 10,000. The default is 5. */
  public Validator withSamples(int rows) {
    Arguments.check(
        rows >= 0 && rows <= MOST_SAMPLES,
        "samples are 0 to 10,000 rows, not " + rows + "; violationsSql() lists them all");
    return with(next -> next.samples = rows);
  }

  /** Uses this dialect, and not the installed one that recognises the database. */
  public Validator withDialect(Dialect dialect) {
    return with(next -> next.dialect = Optional.of(requireNonNull(dialect, "dialect is null")));
  }

  /**
   * Checks what the database shows the user. By default, rows that row-level security hides are an
   * error, and so are those that an external table drops or alters.
   */
  public Validator withVisibleRowsOnly() {
    return with(next -> next.visibleRowsOnly = true);
  }

  /** Stops each suite's run after this long. Checks in the statement that it stops are errors. */
  public Validator withTimeout(Duration timeout) {
    Arguments.check(!Arguments.duration(timeout).isZero(), "a timeout must be longer than zero");
    return with(next -> next.timeout = Optional.of(timeout));
  }

  /** Leaves out each statement whose {@link #estimate} would take a suite's run past this cost. */
  public Validator withCostBudget(double cost) {
    Arguments.check(cost > 0, "a cost budget must be above zero, not " + cost);
    return with(next -> next.budget = OptionalDouble.of(cost));
  }

  /** Measures no more of a suite once a blocking check has failed. The cheapest run first. */
  public Validator withStopAtFirstFailure() {
    return with(next -> next.stopsAtFirstFailure = true);
  }

  /**
   * Lets each suite send its statements on up to so many connections of the {@code DataSource} at
   * once, all in one snapshot. The default is 1. A run does without those that it cannot get or
   * use, and has just one on a database other than PostgreSQL, in the caller's transaction, with a
   * cost budget, and when it stops at the first failure.
   */
  public Validator withConnectionsPerSuite(int connections) {
    Arguments.check(connections >= 1, "use at least one connection, not " + connections);
    return with(next -> next.connectionsPerSuite = connections);
  }

  /** Lets another thread stop the run. An interrupt of the running thread does the same. */
  public Validator withCancellation(Cancellation cancellation) {
    return with(next -> next.cancellation = requireNonNull(cancellation, "cancellation is null"));
  }

  /** Reports progress, on the thread that runs the suite. */
  public Validator withListener(Consumer<Progress> listener) {
    return with(next -> next.listener = requireNonNull(listener, "listener is null"));
  }

  /** Adds a listener that hears runs and statements start and end. Earlier listeners stay. */
  public Validator withListener(RunListener listener) {
    requireNonNull(listener, "listener is null");
    return with(next -> next.runListeners = Lists.with(options.runListeners, listener));
  }

  /** For Assay's own add-ons: has checks read other tables than those that they name. */
  public Validator withSubstitution(TableSubstitution substitution) {
    return with(next -> next.substitution = substitution);
  }

  /** The limit of {@link #withTimeout}, for an add-on that applies it to work of its own. */
  public Optional<Duration> timeout() {
    return options.timeout;
  }

  /** What {@link #withCancellation} was given, else one that nobody else holds. */
  public Cancellation cancellation() {
    return options.cancellation;
  }

  /** Runs a suite. */
  public ValidationReport validate(Suite suite) {
    return validate(List.of(suite), 1);
  }

  /** Runs suites one after another, each in its own snapshot, into one report. */
  public ValidationReport validate(List<Suite> suites) {
    return validate(suites, 1);
  }

  /** Runs suites at once, on at most so many connections of the {@code DataSource}. */
  public ValidationReport validate(List<Suite> suites, int connections) {
    suites.forEach(Validator::requireChecks);
    Arguments.check(connections >= 1, "use at least one connection, not " + connections);
    Arguments.check(
        connections == 1 || source instanceof ConnectionSource.Borrowed,
        "one Connection runs one suite at a time; use a DataSource");
    return new ValidationReport(
        ParallelTasks.map(
            suites,
            connections,
            (suite, connected) -> new RunEvents(suite, options).run(() -> run(suite, connected))));
  }

  /** The statements that a run would send. Reads the catalog, and no rows. */
  public Plan plan(Suite suite) {
    requireChecks(suite);
    return inSession(suite.zone(), session -> DryRun.of(suite, session, false));
  }

  /** As {@link #plan}, with the database's own estimate of each statement's cost. */
  public Plan estimate(Suite suite) {
    requireChecks(suite);
    return inSession(suite.zone(), session -> DryRun.of(suite, session, true));
  }

  /**
   * For Assay's own add-ons: lends one snapshot, with the promises of a run. The work is repeated
   * if the snapshot turns out to be unsound, so it must have no effect besides its result.
   *
   * @param zone the zone in which the session reads timestamps
   */
  public <T> T inspect(ZoneId zone, Function<Database, T> work) {
    return inSession(
        zone, session -> session.inOneSnapshot(() -> work.apply(new SessionDatabase(session))));
  }

  private SuiteResult run(Suite suite, Runnable connected) {
    return inSession(
        suite.zone(),
        session -> {
          connected.run();
          return new SuiteRun(suite, session).validate();
        });
  }

  private <T> T inSession(ZoneId zone, Function<Session, T> work) {
    return Session.run(source, zone, options, work);
  }

  private Validator with(Consumer<RunOptions> change) {
    RunOptions next = new RunOptions(options);
    change.accept(next);
    return new Validator(source, next);
  }

  private static void requireChecks(Suite suite) {
    Arguments.check(
        !suite.checks().isEmpty(), suite.name() + " has no checks; add some with expect()");
  }
}
