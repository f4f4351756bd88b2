package dev.assay.pipeline.history;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.AssayException;
import dev.assay.SingleExpectation;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.dialect.Dialect;
import dev.assay.history.store.AlertState;
import dev.assay.history.store.Alerts;
import dev.assay.history.store.Audit;
import dev.assay.history.store.HistoryColumns;
import dev.assay.history.store.HistoryQueries;
import dev.assay.history.store.HistorySettings;
import dev.assay.history.store.HistoryStore;
import dev.assay.history.store.Migrations;
import dev.assay.history.store.Retention;
import dev.assay.history.store.TrendQueries;
import dev.assay.history.store.ValidationRecorder;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.sql.DataSource;

/**
 * The record of checks, violations and loads, in tables of the caller's database. Immutable and
 * thread-safe: each {@code with} method returns a copy.
 *
 * <pre>{@code
 * History history = History.on(writer).inSchema("quality");
 * history.createTables();
 * history.validate(Validator.on(reader), orders).report().throwIfFailed();
 * }</pre>
 *
 * <p>Methods that use the database throw {@link AssayException}, with no cell value in it.
 */
public final class History {
  private final HistorySettings settings;

  private History(HistorySettings settings) {
    this.settings = settings;
  }

  /** Keeps the record in this database, in the connection's current schema. */
  public static History on(DataSource dataSource) {
    return new History(new HistorySettings(requireNonNull(dataSource, "dataSource is null")));
  }

  /** Keeps the tables in this schema, which must exist. */
  public History inSchema(String name) {
    Arguments.check(!name.isBlank(), "a schema needs a name");
    return with(next -> next.schema = Optional.of(name));
  }

  /** Uses this dialect, and not the installed one that recognises the database. */
  public History withDialect(Dialect chosen) {
    return with(next -> next.dialect = Optional.of(chosen));
  }

  /** Keeps at most so many violations of one check in one run. The default is 1,000. */
  public History withViolationCap(int rows) {
    Arguments.check(rows >= 0, "a cap cannot be negative, but is " + rows);
    return with(next -> next.violationCap = rows);
  }

  /**
   * Records counts alone: it stores and closes no violation, and applies no acceptance to a result.
   * {@code validate} then reads no checked table on the history's connection, which can be to
   * another database.
   */
  public History withoutViolations() {
    return with(next -> next.keepsViolations = false);
  }

  /**
   * Has {@code validate} throw {@link UnrecordedRunException} for a cancelled run, and not record
   * or announce its errors.
   */
  public History withoutCancelledRuns() {
    return with(next -> next.recordsCancelledRuns = false);
  }

  /** Adds a listener, such as a {@link Webhook}. */
  public History notifying(TransitionListener listener) {
    List<TransitionListener> all = Lists.plus(settings.listeners, List.of(listener));
    return with(next -> next.listeners = all);
  }

  /** The statements that {@link #createTables} would run now, for a migration tool. */
  public List<String> ddl() {
    return HistoryStore.useUnchecked(settings, Migrations::ddl);
  }

  /** Whether the tables are there, in any format. It creates and upgrades nothing. */
  public boolean exists() {
    return HistoryStore.useUnchecked(settings, Migrations::exist);
  }

  /** Creates the tables, or upgrades those of an earlier release. */
  public void createTables() {
    HistoryStore.useUnchecked(settings, Migrations::createOrUpgrade);
  }

  /**
   * Runs a suite, judges it against history and accepted violations, and records its results and
   * violations. The validator's user needs only to read. This history's user lists the violations,
   * and so must be able to read the suite's tables too.
   *
   * @throws IllegalArgumentException if the suite has no name of its own, and is of a query or has
   *     both a scope and a trend
   */
  @CanIgnoreReturnValue
  public RecordedRun validate(Validator validator, Suite suite) {
    return validate(validator, List.of(suite), 1);
  }

  /**
   * As {@link #validate(Validator, Suite)}, on the rows that are new since the last run that
   * passed. A check that is new or changed reads all rows, as does one that {@linkplain
   * dev.assay.rule.Rule#needsAllRows needs them}.
   *
   * @throws IllegalArgumentException if the column is missing, sensitive, or neither a time nor an
   *     exact number
   */
  @CanIgnoreReturnValue
  public RecordedRun validate(Validator validator, Suite suite, SinceLastRun since) {
    return validate(validator, List.of(suite), 1, since);
  }

  /** Runs suites on at most so many connections, and records them as one run. */
  @CanIgnoreReturnValue
  public RecordedRun validate(Validator validator, List<Suite> suites, int connections) {
    return ValidationRecorder.validate(settings, validator, suites, connections, Optional.empty());
  }

  /** Runs suites on their new rows. The marks of each move if that suite passes. */
  @CanIgnoreReturnValue
  public RecordedRun validate(
      Validator validator, List<Suite> suites, int connections, SinceLastRun since) {
    return ValidationRecorder.validate(
        settings, validator, suites, connections, Optional.of(since.column()));
  }

  /** Records a report's results as they are, without violations. It may be of any database. */
  @CanIgnoreReturnValue
  public RecordedRun record(ValidationReport report) {
    return ValidationRecorder.record(
        settings, report.suites().stream().map(Audit::ofResultsOnly).toList());
  }

  /**
   * Tells the listeners whether a job could start, unless that is what they last heard. If this
   * history cannot be reached, they are told of a failure all the same.
   *
   * @param start from {@link Transition#ofStart}
   */
  public void announce(Transition start) {
    Alerts.announce(settings, List.of(new AlertState(start, "")));
  }

  /** The names of the tables that have recorded checks, in alphabetical order. */
  public List<String> tables() {
    return HistoryStore.read(settings, HistoryQueries::tables);
  }

  /** Every check of a table's last so many runs, oldest run first, each in declared order. */
  public List<CheckRun> checks(String table, int runs) {
    return HistoryStore.read(
        settings, store -> HistoryQueries.checks(store, table, Constant.TRUE, last(runs)));
  }

  /** One check's last so many runs, oldest first. */
  public List<CheckRun> trend(String table, SingleExpectation check, int runs) {
    Expr id = HistoryColumns.equal("check_id", check.check().id());
    return HistoryStore.read(
        settings, store -> HistoryQueries.checks(store, table, id, last(runs)));
  }

  /** The last so many loads into a table, oldest first. */
  public List<LoadRecord> loads(String table, int loads) {
    return HistoryStore.read(settings, store -> HistoryQueries.loads(store, table, last(loads)));
  }

  /** The latest run of each of a table's trends whose figure failed, and has not been accepted. */
  public List<CheckRun> failingTrends(String table) {
    return HistoryStore.use(settings, store -> TrendQueries.failing(store, table));
  }

  /**
   * Makes a figure of {@link #failingTrends} the new level, which later runs are judged by.
   *
   * @param by who accepts it, for the record
   */
  public void acceptLevel(CheckRun figure, String by) {
    Arguments.check(!by.isBlank(), "say who accepts the level");
    Arguments.check(
        HistoryStore.use(settings, store -> TrendQueries.accept(store, figure, by)) > 0,
        "this history has no such figure");
  }

  /**
   * Makes the figure that this trend last failed on the new level.
   *
   * @throws IllegalArgumentException if the trend is not failing on that table
   */
  public void acceptLevel(String table, SingleExpectation trend, String by) {
    List<CheckRun> failing =
        failingTrends(table).stream()
            .filter(run -> run.checkId().equals(trend.check().id()))
            .toList();
    Arguments.check(
        !failing.isEmpty(),
        "\"" + trend.check().name() + "\" has no failed figure on " + table + " to accept");
    failing.forEach(figure -> acceptLevel(figure, by));
  }

  /** All violations, to be narrowed. */
  public Violations violations() {
    return new Violations(settings, store -> Constant.TRUE);
  }

  /**
   * Deletes results, loads and closed violations that are older than this. It keeps all that later
   * runs are judged by: open and accepted violations, accepted levels, the figures that trends can
   * need, marks, the state of alerts, and the loads that hold a file's hash.
   */
  @CanIgnoreReturnValue
  public Pruned prune(Duration age) {
    return Retention.prune(settings, Arguments.duration(age));
  }

  /** For loads, which record in their own transaction. */
  public HistorySettings settings() {
    return settings;
  }

  private History with(Consumer<HistorySettings> change) {
    return new History(settings.with(change));
  }

  private static int last(int runs) {
    Arguments.check(runs >= 1, "ask for at least one run, not " + runs);
    return runs;
  }

  /** Without the data source, whose text can hold a password. */
  @Override
  public String toString() {
    return "history" + settings.schema.map(" in "::concat).orElse("");
  }
}
