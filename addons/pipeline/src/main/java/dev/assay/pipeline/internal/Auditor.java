package dev.assay.pipeline.internal;

import dev.assay.AssayException;
import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Expectations;
import dev.assay.Outcome;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.SuiteResult;
import dev.assay.Validator;
import dev.assay.addon.TableSubstitution;
import dev.assay.dialect.Problem;
import dev.assay.history.session.Limits;
import dev.assay.history.session.LockWait;
import dev.assay.history.session.Retries;
import dev.assay.history.session.StoredTable;
import dev.assay.history.session.Strings;
import dev.assay.history.session.Work;
import dev.assay.history.session.WriteSession;
import dev.assay.history.store.Audit;
import dev.assay.history.store.HistoryJudge;
import dev.assay.history.store.HistoryKey;
import dev.assay.history.store.HistoryStore;
import dev.assay.history.store.TrendRule;
import dev.assay.pipeline.history.Subject;
import dev.assay.sql.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a load's suites inside its transaction, and keeps their results. */
final class Auditor {
  private static final String CAUSE = "The cause: ";

  private final LoadSpec spec;
  private final WriteSession session;
  private final Optional<HistoryStore> store;
  private final Target target;

  /** The caller's staging table, unless a filler brought the rows. */
  private final Optional<TableName> original;

  private final LoadRollback rollback;
  private final List<Audit> audits;
  private final Limits limits;
  private final BrokenWarningChecks brokenWarnings = new BrokenWarningChecks();

  /** Adds each audit that belongs in the record to the list. */
  Auditor(
      LoadSpec spec,
      WriteSession session,
      Optional<HistoryStore> store,
      Target target,
      Optional<TableName> original,
      LoadRollback rollback,
      List<Audit> audits,
      Limits limits) {
    this.limits = limits;
    this.spec = spec;
    this.session = session;
    this.store = store;
    this.target = target;
    this.original = original;
    this.rollback = rollback;
    this.audits = audits;
  }

  /** Runs the caller's checks on the staged rows, whatever they find. */
  Optional<Audit> staged(TempTable rows) throws SQLException {
    if (spec.ofStaged.checks().isEmpty()) {
      return Optional.empty();
    }
    rollback.checkpoint();
    return Optional.of(keep(ofStaged(rows)));
  }

  /**
   * Rejects the rows that a quarantine left unless they pass, since a removal can break a check.
   */
  Audit requireRemainderPasses(TempTable rows) throws SQLException {
    Audit audit = ofStaged(rows);
    if (!audit.report().passed()) {
      // The log must have a figure that stopped the load, or nobody could accept it.
      audits.replaceAll(logged -> logged.withFailedTrendsOf(audit));
      require(
          keep(audit.unlogged()), "the rows left after the quarantine do not pass their checks");
    }
    return audit;
  }

  /**
   * Rejects a merge key that is NULL or repeated, unless these same rows were proved to have none.
   */
  void requireSoundKey(TempTable rows, List<String> key, Optional<Audit> earlier)
      throws SQLException {
    Set<String> proved =
        earlier.filter(audit -> spec.ofStaged.scope().isEmpty()).stream()
            .flatMap(audit -> audit.results().stream())
            .filter(HistoryJudge::foundNoBadRow)
            .map(ExpectationResult::id)
            .collect(Collectors.toSet());
    List<Check> checks =
        Stream.concat(
                key.stream().map(name -> Expectations.column(name).notNull().check()),
                Stream.of(Expectations.columns(key.toArray(String[]::new)).unique()))
            .filter(check -> !proved.contains(check.id()))
            .toList();
    if (!checks.isEmpty()) {
      Suite suite = Expectations.table(spec.target).mayBeEmpty().expect(checks);
      Audit audit =
          measure(
              dressed(suite, rows.table(), Subject.STAGED),
              HistoryKey.under(spec.name()),
              Subject.STAGED,
              rows);
      // Kept even if it passes, which closes the violations of an earlier try.
      require(
          keep(audit.unlogged()),
          "the merge key %s is NULL or repeated in staging".formatted(Strings.quoted(key)));
    }
  }

  /** Runs the caller's checks on the target, and rejects the load unless they pass. */
  Optional<Audit> requireTargetPasses(TempTable published) throws SQLException {
    if (spec.ofTarget.checks().isEmpty()) {
      return Optional.empty();
    }
    // An attempt that lost a race may have left one.
    audits.removeIf(audit -> audit.subject() == Subject.TABLE);
    Suite suite = armed(dressed(spec.ofTarget, target.table(), Subject.TABLE));
    BrokenWarningChecks.Measuring measuring =
        each -> measure(each, spec.historyKey(spec.ofTarget), Subject.TABLE, published);
    Audit audit =
        keep(
            judged(
                restartsByRollback()
                    ? brokenWarnings.audit(suite, measuring)
                    : measuring.apply(suite)));
    require(audit, "the target would not pass its checks");
    return Optional.of(audit);
  }

  static void require(Audit audit, String reason) {
    if (!audit.report().passed()) {
      throw new Rejection(reason + "\n\n" + audit.report().summary());
    }
  }

  /** A validator for whose checks the staging table's name means these rows. */
  Validator validator(TempTable staged) {
    Validator plain =
        Validator.on(session.connection())
            .withDialect(session.dialect())
            .withSubstitution(
                original
                    .<TableSubstitution>map(
                        name -> new StagingSubstitution(name, staged.table().name(), session))
                    .orElse(TableSubstitution.NONE));
    Validator configured = spec.validator.apply(plain.withClock(spec.clock));
    // A moment more than the load has left, so that the load knows why its audit stopped.
    return limits
        .timeout()
        .map(limit -> limit.minus(session.watchdog().elapsed()))
        .map(
            left ->
                configured.withTimeout((left.isNegative() ? Duration.ZERO : left).plusMillis(1)))
        .orElse(configured);
  }

  /**
   * Runs the caller's SQL, and rejects the load if a function in it read the original staging
   * table.
   */
  <T> T watching(Work<T> work) throws SQLException {
    long before = scans();
    T result = work.run();
    if (scans() > before) {
      throw new Rejection(
          "a function reads the staging table itself, and not the rows that are published; put its query in the check");
    }
    return result;
  }

  private long scans() throws SQLException {
    return original.isEmpty() ? 0 : session.writer().catalog().scans(original.get());
  }

  /** A query that has this column of the failing rows that the history does not excuse. */
  String unaccepted(Audit audit, ExpectationResult result, String column) throws SQLException {
    return store.isEmpty()
        ? result.violationsSql().orElseThrow()
        : HistoryJudge.unaccepted(store.get(), audit, result, column);
  }

  SuiteResult validate(Validator validator, Suite suite) throws SQLException {
    session.requireRunning();
    try {
      return watching(() -> validator.validate(suite).suites().get(0));
    } catch (AssayException failure) {
      String message = String.valueOf(failure.getMessage());
      if (session.hasSavepoints() || !message.contains(CAUSE)) {
        throw failure;
      }
      if (message.contains(CAUSE + Problem.CONFLICT)) {
        throw Retries.conflict();
      }
      throw Rejection.afterFailedStatement(
          "a check could not run: " + message.substring(message.indexOf(CAUSE) + CAUSE.length()));
    }
  }

  /**
   * A check that lost to another transaction says nothing about the rows, so the load tries again.
   */
  private static void requireNoConflict(SuiteResult audit, Subject subject) throws SQLException {
    for (ExpectationResult result : audit.results()) {
      boolean wasBlocked =
          result.status() == Status.ERROR && result.message().startsWith(Problem.LOCK_TIMEOUT);
      if (wasBlocked && subject == Subject.TABLE) {
        throw LockWait.timedOut();
      } else if (result.outcome() == Outcome.ERROR
          && (wasBlocked || result.message().startsWith(Problem.CONFLICT))) {
        throw Retries.conflict();
      }
    }
  }

  private Audit keep(Audit audit) {
    audits.add(audit);
    return audit;
  }

  private Audit ofStaged(TempTable rows) throws SQLException {
    Suite suite = armed(dressed(spec.ofStaged, rows.table(), Subject.STAGED));
    Work<Audit> measuring =
        () -> measure(suite, spec.historyKey(spec.ofStaged), Subject.STAGED, rows);
    // In a transaction of its own, the validator starts again without a check that broke.
    return judged(
        restartsByRollback() ? session.transaction().outside(measuring) : measuring.run());
  }

  /** Whether a failed statement ends the transaction, but leaves the staged rows. */
  private boolean restartsByRollback() {
    return !session.hasSavepoints() && rollback.hasCheckpoint();
  }

  private Suite armed(Suite suite) {
    return store.isEmpty() ? suite : TrendRule.armed(suite);
  }

  private Audit judged(Audit audit) throws SQLException {
    return store.isEmpty() ? audit : HistoryJudge.judge(store.get(), audit);
  }

  private Audit measure(Suite suite, HistoryKey historyKey, Subject subject, TempTable staged)
      throws SQLException {
    SuiteResult result = validate(validator(staged), suite);
    requireNoConflict(result, subject);
    Audit audit =
        Audit.of(
            historyKey,
            subject,
            suite,
            result,
            subject == Subject.TABLE ? Audit.Extent.TABLE : spec.extent());
    // These rows lack the sensitive columns, but the caller's SQL can fetch them from the others.
    return suite.sensitiveColumns().isEmpty() && spec.sensitiveColumns().findAny().isPresent()
        ? audit.withSqlMasked()
        : audit;
  }

  /**
   * The suite on a table, with a key for its rows, and masking what either suite calls sensitive.
   */
  private Suite dressed(Suite given, StoredTable table, Subject subject) {
    Suite suite =
        given.on(table.name()).named(spec.name() + (subject == Subject.STAGED ? " (staged)" : ""));
    String[] sensitive =
        spec.sensitiveColumns()
            .filter(
                name -> table.find(name).isPresent() && !given.sensitiveColumns().contains(name))
            .toArray(String[]::new);
    suite = sensitive.length == 0 ? suite : suite.sensitive(sensitive);
    suite = spec.allowsEmpty ? suite.mayBeEmpty() : suite;
    Optional<List<String>> key =
        Stream.concat(
                Stream.of(given.identifiers(), target.key(spec.mode())),
                target.traits().uniqueKeys().stream().limit(1))
            .filter(names -> !names.isEmpty())
            .filter(names -> names.stream().allMatch(name -> table.find(name).isPresent()))
            .findFirst();
    return given.identifiers().isEmpty() && key.isPresent()
        ? suite.identifiedBy(key.get().toArray(String[]::new))
        : suite;
  }
}
