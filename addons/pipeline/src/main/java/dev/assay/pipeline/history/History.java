package dev.assay.pipeline.history;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.AssayException;
import dev.assay.SingleExpectation;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.dialect.Dialect;
import dev.assay.pipeline.internal.Words;
import dev.assay.pipeline.internal.record.StoredHistory;
import java.util.List;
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
public sealed interface History permits StoredHistory {
  /** Keeps the record in this database, in the connection's current schema. */
  static History on(DataSource dataSource) {
    return new StoredHistory(requireNonNull(dataSource, "dataSource is null"));
  }

  /** Keeps the tables in this schema, which must exist. */
  History inSchema(String schema);

  /** Uses this dialect, and not the installed one that recognises the database. */
  History withDialect(Dialect dialect);

  /** Keeps at most so many violations of one check in one run. The default is 1,000. */
  History withViolationCap(int rows);

  /** Adds a listener, such as a {@link Webhook}. */
  History notifying(TransitionListener listener);

  /** The statements that {@link #createTables} would run now, for a migration tool. */
  List<String> ddl();

  /** Creates the tables, or upgrades those of an earlier release. */
  void createTables();

  /**
   * Runs a suite, judges it against history and accepted violations, and records its results and
   * violations. The validator's user needs only to read. This history's user lists the violations,
   * and so must be able to read the suite's tables too.
   *
   * @throws IllegalArgumentException if the suite has no name of its own, and is of a query or has
   *     both a scope and a trend
   */
  @CanIgnoreReturnValue
  RecordedRun validate(Validator validator, Suite suite);

  /** Records a report's results as they are, without violations. It may be of any database. */
  @CanIgnoreReturnValue
  RecordedRun record(ValidationReport report);

  /** The names of the tables that have recorded checks, in alphabetical order. */
  List<String> tables();

  /** Every check of a table's last so many runs, oldest run first, each in declared order. */
  List<CheckRun> checks(String table, int runs);

  /** One check's last so many runs, oldest first. */
  List<CheckRun> trend(String table, SingleExpectation check, int runs);

  /** The last so many loads into a table, oldest first. */
  List<LoadRecord> loads(String table, int loads);

  /** The latest run of each of a table's trends whose figure failed, and has not been accepted. */
  List<CheckRun> failingTrends(String table);

  /**
   * Makes a figure of {@link #failingTrends} the new level, which later runs are judged by.
   *
   * @param by who accepts it, for the record
   */
  void acceptLevel(CheckRun figure, String by);

  /**
   * Makes the figure that this trend last failed on the new level.
   *
   * @throws IllegalArgumentException if the trend is not failing on that table
   */
  default void acceptLevel(String table, SingleExpectation trend, String by) {
    List<CheckRun> failing =
        failingTrends(table).stream()
            .filter(run -> run.checkId().equals(trend.check().id()))
            .toList();
    Words.require(
        !failing.isEmpty(),
        "\"" + trend.check().name() + "\" has no failed figure on " + table + " to accept");
    failing.forEach(figure -> acceptLevel(figure, by));
  }

  /** All violations, to be narrowed. */
  default Violations violations() {
    return new Violations((StoredHistory) this, List.of());
  }
}
