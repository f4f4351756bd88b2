package dev.assay.testkit;

import static dev.assay.Expectations.query;
import static dev.assay.Expectations.rowCount;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Expectations;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.rule.ColumnTemplate;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rule;
import dev.assay.rule.SchemaRule;
import dev.assay.testkit.internal.damage.Damage;
import dev.assay.testkit.internal.damage.DamagedCopies;
import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * Would my suite catch it? Damages copies of a clean table in typical ways, one at a time, and runs
 * the suite on each.
 *
 * <pre>{@code
 * DamageReport report = DamageTrials.with(Validator.on(dataSource)).run(orders);
 * }</pre>
 *
 * <p>Each copy is a query over the table, so nothing is ever written and read access is enough.
 * Each costs one run and a sort of the table: use a fixture, not a warehouse. Immutable.
 */
@CheckReturnValue
public final class DamageTrials {
  private final Validator validator;
  private final int rows;

  private DamageTrials(Validator validator, int rows) {
    this.validator = validator;
    this.rows = rows;
  }

  /** Runs with this validator, by whose clock the table must be fresh. */
  public static DamageTrials with(Validator validator) {
    return new DamageTrials(validator.withSamples(0), 1);
  }

  /** Damages up to this many rows of each copy, to get past tolerances. The default is one. */
  public DamageTrials damaging(int rows) {
    Arguments.check(rows >= 1, "damage at least one row, not " + rows);
    return new DamageTrials(validator, rows);
  }

  /**
   * Tries each kind of damage on each column that it suits.
   *
   * @throws IllegalArgumentException if the suite does not pass on the table as it is, or no row is
   *     in scope
   */
  public DamageReport run(Suite suite) {
    ValidationReport clean = validator.validate(suite);
    SuiteResult run = clean.suites().get(0);
    if (!clean.passed() || run.rows().equals(OptionalLong.of(0))) {
      throw new IllegalArgumentException(
          "damage shows only on a table that has rows and passes:\n\n" + clean.summary());
    }
    Validator now = at(run.startedAt());
    DamagedCopies copies =
        now.inspect(suite.zone(), database -> DamagedCopies.of(database, suite, rows));
    // The results have one check for each column that a template selects. Schema checks are
    // left out, since damage to rows changes no schema.
    List<Check> onRows =
        run.results().stream()
            .map(ExpectationResult::expectation)
            .filter(DamageTrials::readsRows)
            .toList();
    List<ExpectationResult> intact = results(now, onCopy(suite, copies.intact()), onRows);
    List<ExpectationResult> before = intact.stream().filter(DamageTrials::hasAnswer).toList();
    List<Check> checks = before.stream().map(ExpectationResult::expectation).toList();
    List<DamageReport.Trial> trials = new ArrayList<>();
    for (DamagedCopies.Copy copy : copies.damaged()) {
      Validator then =
          copy.damage() == Damage.STALE ? at(run.startedAt().plus(Duration.ofDays(365))) : now;
      trials.add(
          trial(copy.description(), before, results(then, onCopy(suite, copy.sql()), checks)));
    }
    return new DamageReport(
        suite.name(),
        trials,
        intact.stream().filter(result -> !hasAnswer(result)).map(ExpectationResult::name).toList());
  }

  private Validator at(Instant now) {
    return validator.withClock(Clock.fixed(now, ZoneOffset.UTC));
  }

  private static boolean readsRows(Check check) {
    Rule rule = check.rule() instanceof ColumnTemplate each ? each.template() : check.rule();
    return !(rule instanceof SchemaRule);
  }

  private static boolean hasAnswer(ExpectationResult result) {
    return result.status() == Status.PASSED || result.status() == Status.FAILED;
  }

  private static Suite onCopy(Suite suite, String sql) {
    Suite copy = query(sql).named(suite.name()).inZone(suite.zone());
    for (RowRule condition : suite.scope()) {
      copy = copy.where(Expectations.check(condition));
    }
    return copy;
  }

  /** A copy that cannot even be counted must not read as damage that every check caught. */
  private static List<ExpectationResult> results(
      Validator validator, Suite copy, List<Check> checks) {
    List<Check> all = Lists.plus(checks, List.of(rowCount().atLeast(0)));
    List<ExpectationResult> results = validator.validate(copy.expect(all)).results();
    ExpectationResult count = results.get(checks.size());
    if (count.status() != Status.PASSED) {
      throw new IllegalStateException(
          "cannot read a copy of " + copy.name() + ": " + count.message());
    }
    return results.subList(0, checks.size());
  }

  private static DamageReport.Trial trial(
      String damage, List<ExpectationResult> before, List<ExpectationResult> after) {
    List<String> caughtBy = new ArrayList<>();
    List<String> toleratedBy = new ArrayList<>();
    for (int i = 0; i < before.size(); i++) {
      ExpectationResult was = before.get(i);
      ExpectationResult is = after.get(i);
      boolean countsMore = is.failingRows().orElse(0) > was.failingRows().orElse(0);
      // An error catches nothing: the copy or a timeout may have caused it.
      if (is.status() == Status.FAILED && (countsMore || is.status() != was.status())) {
        caughtBy.add(is.name());
      } else if (countsMore) {
        toleratedBy.add(is.name());
      }
    }
    return new DamageReport.Trial(damage, caughtBy, toleratedBy);
  }
}
