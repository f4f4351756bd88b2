package dev.assay.pipeline.internal.record;

import static java.util.Objects.requireNonNull;

import dev.assay.SingleExpectation;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.dialect.Dialect;
import dev.assay.pipeline.history.CheckRun;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.LoadRecord;
import dev.assay.pipeline.history.RecordedRun;
import dev.assay.pipeline.history.TransitionListener;
import dev.assay.pipeline.internal.Words;
import dev.assay.pipeline.internal.db.Limits;
import dev.assay.pipeline.internal.db.SpringProxy;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * A history, with the settings that loads need and users do not.
 *
 * @param schema empty for the connection's current one
 * @param violationCap the most violations that are kept of one check in one run
 * @param limits those of each use of the tables
 */
public record StoredHistory(
    DataSource dataSource,
    Optional<String> schema,
    Optional<Dialect> dialect,
    int violationCap,
    List<TransitionListener> listeners,
    Limits limits)
    implements History {
  private static final int DEFAULT_CAP = 1_000;

  public StoredHistory(DataSource dataSource) {
    this(dataSource, Optional.empty(), Optional.empty(), DEFAULT_CAP, List.of(), Limits.none());
  }

  @Override
  public History inSchema(String name) {
    Words.require(!name.isBlank(), "a schema needs a name");
    return new StoredHistory(
        dataSource, Optional.of(name), dialect, violationCap, listeners, limits);
  }

  @Override
  public History withDialect(Dialect chosen) {
    return new StoredHistory(
        dataSource, schema, Optional.of(chosen), violationCap, listeners, limits);
  }

  @Override
  public History withViolationCap(int rows) {
    Words.require(rows >= 0, "a cap cannot be negative, but is " + rows);
    return new StoredHistory(dataSource, schema, dialect, rows, listeners, limits);
  }

  @Override
  public History notifying(TransitionListener listener) {
    List<TransitionListener> all =
        Stream.concat(listeners.stream(), Stream.of(requireNonNull(listener))).toList();
    return new StoredHistory(dataSource, schema, dialect, violationCap, all, limits);
  }

  public StoredHistory limitedBy(Limits other) {
    return new StoredHistory(dataSource, schema, dialect, violationCap, listeners, other);
  }

  /** This history, for a record that must outlive the rollback of a managed transaction. */
  public StoredHistory unmanaged() {
    return new StoredHistory(
        SpringProxy.unmanaged(dataSource), schema, dialect, violationCap, listeners, limits);
  }

  @Override
  public List<String> ddl() {
    return Store.useUnchecked(this, Formats::ddl);
  }

  @Override
  public void createTables() {
    Store.useUnchecked(this, Formats::createOrUpgrade);
  }

  @Override
  public RecordedRun validate(Validator validator, Suite suite) {
    return PlainRun.validate(this, validator, suite);
  }

  @Override
  public RecordedRun record(ValidationReport report) {
    return PlainRun.record(this, report.suites().stream().map(Audit::ofResultsOnly).toList());
  }

  @Override
  public List<String> tables() {
    return Store.read(this, Reading::tables);
  }

  @Override
  public List<CheckRun> checks(String table, int runs) {
    return Store.read(this, store -> Reading.checks(store, table, Optional.empty(), last(runs)));
  }

  @Override
  public List<CheckRun> trend(String table, SingleExpectation check, int runs) {
    Optional<String> id = Optional.of(check.check().id());
    return Store.read(this, store -> Reading.checks(store, table, id, last(runs)));
  }

  @Override
  public List<LoadRecord> loads(String table, int loads) {
    return Store.read(this, store -> Reading.loads(store, table, last(loads)));
  }

  @Override
  public List<CheckRun> failingTrends(String table) {
    return Store.use(this, store -> Levels.failing(store, table));
  }

  @Override
  public void acceptLevel(CheckRun figure, String by) {
    Words.require(!by.isBlank(), "say who accepts the level");
    Words.require(
        Store.use(this, store -> Levels.accept(store, figure, by)) > 0,
        "this history has no such figure");
  }

  /** Without the data source, whose text can hold a password. */
  @Override
  public String toString() {
    return "history" + schema.map(" in "::concat).orElse("");
  }

  private static int last(int runs) {
    Words.require(runs >= 1, "ask for at least one run, not " + runs);
    return runs;
  }
}
