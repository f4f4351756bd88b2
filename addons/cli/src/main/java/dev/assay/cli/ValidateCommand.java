package dev.assay.cli;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import dev.assay.AssayException;
import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Expectations;
import dev.assay.Outcome;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.addon.SimpleDataSource;
import dev.assay.contracts.Contract;
import dev.assay.explain.Explainer;
import dev.assay.files.FileDatabase;
import dev.assay.files.FileValidator;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.RecordedRun;
import dev.assay.pipeline.history.SinceLastRun;
import dev.assay.pipeline.history.UnrecordedRunException;
import dev.assay.report.PastRun;
import dev.assay.report.RecordedRuns;
import dev.assay.util.Arguments;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "validate", description = "Run the checks of contracts, into one report.")
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
final class ValidateCommand extends DatabaseCommand {

  @Mixin ContractSelection contracts;
  @Mixin FileOptions data;
  @Mixin ReportFiles files;

  @Option(
      names = "--samples",
      paramLabel = "ROWS",
      description =
          "Failing rows to show of each check. The default is 5, printed only to a terminal.")
  @Nullable Integer samples;

  @Option(
      names = "--record",
      description = "Add the run to the history, whose tables are created if they are missing.")
  boolean records;

  @Option(
      names = "--violations",
      description =
          "With --record, also store the keys of failing rows, and overlook those that were accepted.")
  boolean keepsViolations;

  @Option(
      names = "--explain",
      description = "Add the likely cause of each failed check to the reports.")
  boolean explains;

  @Mixin IncrementOptions increment;
  @Mixin HistoryOptions historyOptions;
  @Mixin WebhookOption webhook;

  /** The runs before this one, for the charts of an HTML report. */
  private final List<PastRun> earlier = new ArrayList<>();

  /** What could not be written or recorded. None of it keeps the rest from being done. */
  private final List<RuntimeException> failures = new ArrayList<>();

  private final ConnectionPool pool = new ConnectionPool();

  private boolean isRecorded;

  @Override
  public Integer call() {
    try (pool) {
      return validate();
    }
  }

  @Override
  DataSource dataSource() {
    DataSource source = super.dataSource();
    return new SimpleDataSource(() -> pool.borrow(source));
  }

  private int validate() {
    List<String> tables = contracts.names();
    Optional<History> history = Optional.empty();
    List<Contract> rules;
    ValidationReport report;
    try {
      webhook.open(String.join(", ", tables), records, main);
      files.check(contracts.paths, data.files(main.terminal));
      if (historyOptions.isGiven() && !records) {
        throw new IllegalArgumentException("--history-url and --history-schema need --record");
      }
      Arguments.check(
          !keepsViolations || (records && !data.isGiven() && !historyOptions.isElsewhere(this)),
          "--violations needs --record, with the history in the checked database");
      Optional<SinceLastRun> since = increment.read(records, data.isGiven());
      if (explains && since.isPresent()) {
        throw new IllegalArgumentException(
            "--explain reads all rows, so it does not go with --since-last-run; use assay explain");
      }
      rules = contracts.read();
      List<Suite> suites = contracts.suites(rules);
      tables = suites.stream().map(Suite::name).toList();
      webhook.ownedBy(suites);
      BiFunction<List<Suite>, Optional<History>, ValidationReport> run =
          data.isGiven() ? onFiles() : onDatabase(since);
      history = records ? withTables(historyOptions.openForRecording(this)) : Optional.empty();
      rules.forEach(contract -> contract.warnings().forEach(main.terminal::note));
      if (history.isPresent()) {
        readEarlierRuns(history.get(), tables);
      }
      report = MessageRewriter.rewrite(run.apply(suites, history.map(webhook::addTo)));
    } catch (RuntimeException failure) {
      String cause = main.terminal.masked(String.valueOf(failure.getMessage()));
      announceFailedStart(cause);
      // An earlier run's files and record would go on saying that it passed.
      save(failedToStart(tables, cause), history);
      throw failure;
    }
    main.terminal.printReport(report, Optional.ofNullable(samples));
    if (rules.size() > 1) {
      main.terminal.printStatuses("\n" + total(report));
    }
    history.ifPresent(webhook::started);
    // A run on a database has recorded itself.
    save(report, history.filter(unrecorded -> data.isGiven()).map(webhook::addTo));
    announceIfUnrecorded(report);
    failures.forEach(failure -> main.terminal.error(String.valueOf(failure.getMessage())));
    return failures.isEmpty() ? ExitCode.of(report.outcome()) : ExitCode.COULD_NOT_RUN;
  }

  private BiFunction<List<Suite>, Optional<History>, ValidationReport> onFiles() {
    FileValidator validator = data.validator(this).withValidator(this::withSamples);
    return (suites, history) -> {
      try (FileDatabase database = validator.open(suites)) {
        return explained(database.validate(), suites, database::validatorOfReadableRows);
      }
    };
  }

  private BiFunction<List<Suite>, Optional<History>, ValidationReport> onDatabase(
      Optional<SinceLastRun> since) {
    Validator validator =
        withSamples(validator().withConnectionsPerSuite(contracts.connectionsPerTable));
    return (suites, history) ->
        explained(
            history
                .map(
                    recording ->
                        recorded(
                            (keepsViolations ? recording : recording.withoutViolations())
                                .withoutCancelledRuns(),
                            validator,
                            suites,
                            since))
                .orElseGet(() -> validator.validate(suites, contracts.connections)),
            suites,
            () -> validator);
  }

  /** The verdicts stand, whatever becomes of their explanations. */
  private ValidationReport explained(
      ValidationReport report, List<Suite> suites, Supplier<Validator> validator) {
    try {
      return explains ? Explainer.using(validator.get()).explain(suites, report) : report;
    } catch (AssayException failure) {
      failures.add(failure);
      return report;
    }
  }

  private ValidationReport recorded(
      History history, Validator validator, List<Suite> suites, Optional<SinceLastRun> since) {
    try {
      RecordedRun run =
          since
              .map(newRows -> history.validate(validator, suites, contracts.connections, newRows))
              .orElseGet(() -> history.validate(validator, suites, contracts.connections));
      isRecorded = true;
      return run.report();
    } catch (UnrecordedRunException unrecorded) {
      failures.add(unrecorded);
      return unrecorded.report();
    }
  }

  /** Without it, a long report that ends in a good table would read as a pass. */
  private static String total(ValidationReport report) {
    String counts =
        Stream.of(Outcome.values())
            .map(
                outcome ->
                    entry(
                        outcome,
                        report.suites().stream()
                            .filter(suite -> suite.outcome() == outcome)
                            .count()))
            .filter(count -> count.getValue() > 0)
            .map(count -> count.getValue() + " " + words(count.getKey()))
            .collect(joining(", "));
    return "All tables: " + report.outcome() + ", " + counts;
  }

  private static String words(Outcome outcome) {
    return switch (outcome) {
      case PASS -> "passed";
      case WARN -> "warned";
      case FAIL -> "failed";
      case ERROR -> "had errors";
    };
  }

  private Validator withSamples(Validator validator) {
    return samples == null ? validator : validator.withSamples(samples);
  }

  private Optional<History> withTables(History history) {
    attempt(history::createTables);
    return Optional.of(history).filter(created -> failures.isEmpty());
  }

  private void readEarlierRuns(History history, List<String> tables) {
    if (files.hasHtml()) {
      attempt(() -> earlier.addAll(RecordedRuns.of(history, tables)));
    }
  }

  private void save(ValidationReport report, Optional<History> history) {
    files.writeSteps(report, earlier).forEach(this::attempt);
    if (history.isPresent() && !main.cancellation.isCancelled()) {
      attempt(
          () -> {
            history.get().record(report);
            isRecorded = true;
          });
    }
  }

  private void announceFailedStart(String cause) {
    if (main.cancellation.isCancelled()) {
      return;
    }
    if (failures.isEmpty()) {
      webhook.failedToStart(cause, () -> historyOptions.openForRecording(this));
    } else {
      webhook.failedWithoutHistory(cause);
    }
  }

  /** Without its history a run raises no alert, which would read as good news. */
  private void announceIfUnrecorded(ValidationReport report) {
    if (!isRecorded && !main.cancellation.isCancelled()) {
      webhook.failedWithoutHistory(
          "it ended in "
              + report.outcome()
              + ", but could not be recorded, so its checks raise no alert");
    }
  }

  private void attempt(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException failure) {
      failures.add(failure);
    }
  }

  private static ValidationReport failedToStart(List<String> tables, String cause) {
    Check start = Expectations.tableExists().named("the run starts");
    return new ValidationReport(
        tables.stream()
            .map(
                table ->
                    new SuiteResult(
                        table,
                        Instant.now(),
                        Duration.ZERO,
                        0,
                        OptionalLong.empty(),
                        false,
                        OptionalLong.empty(),
                        List.of(ExpectationResult.of(table, start, Status.ERROR, cause))))
            .toList());
  }
}
