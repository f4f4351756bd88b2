package dev.assay.reconcile.internal;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Sample;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.SuiteResult;
import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.rule.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** One reconciliation, from two snapshots to its part of a report. */
public final class Run {
  private final Instant created = Instant.now();
  private final long start = System.nanoTime();
  private final String name;
  private final Suite source;
  private final Suite target;
  private final ColumnChoice columns;
  private final List<Check> checks;
  private final Narrowing narrowing;

  public Run(
      String name,
      Suite source,
      Suite target,
      ColumnChoice columns,
      List<Check> checks,
      Narrowing narrowing) {
    this.name = name;
    this.source = source;
    this.target = target;
    this.columns = columns;
    this.checks = checks;
    this.narrowing = narrowing;
  }

  /**
   * Readies one side's snapshot, before any other is opened.
   *
   * @param waits whether the other side has a connection of its own
   */
  public static Database prepared(Database side, boolean waits) {
    side.prepareToCompare(waits);
    return side;
  }

  /** Keeps no state, since it is called again when a snapshot turns out to be unsound. */
  public SuiteResult on(Database first, Database second) {
    Sides sides;
    try {
      sides =
          new Sides(
              new Side(Role.SOURCE, first, source), new Side(Role.TARGET, second, target), columns);
    } catch (CheckException unresolved) {
      return unanswered(unresolved);
    }
    Totals totals =
        new Totals(
            sides,
            checks.stream()
                .map(Check::rule)
                .filter(Total.class::isInstance)
                .map(Total.class::cast)
                .toList());
    OptionalLong rows = rows(totals);
    List<ExpectationResult> results =
        checks.stream().map(check -> answer(check, sides, totals)).toList();
    return result(
        sides.source().now(),
        sides.source().statements() + sides.target().statements(),
        rows,
        results);
  }

  /** Every check as an error with this cause. */
  public SuiteResult unanswered(CheckException cause) {
    return result(
        created,
        0,
        OptionalLong.empty(),
        checks.stream().map(check -> error(check, cause)).toList());
  }

  private static OptionalLong rows(Totals totals) {
    try {
      return OptionalLong.of(totals.sourceRows());
    } catch (CheckException reportedByEachCheck) {
      return OptionalLong.empty();
    }
  }

  private ExpectationResult answer(Check check, Sides sides, Totals totals) {
    try {
      if (check.rule() instanceof SameRows rule) {
        long sourceRows = totals.sourceRows();
        Diff diff = new Diff(rule, sides, narrowing);
        Diff.Found found = diff.find();
        return resultOfDiff(check, found.differences(), sourceRows, samples(diff, found));
      }
      return ExpectationResult.of(name, check, totals.judge((Total) check.rule()));
    } catch (CheckException failure) {
      return error(check, failure);
    }
  }

  private ExpectationResult resultOfDiff(
      Check check, Differences differences, long sourceRows, Optional<List<Sample>> samples) {
    long failing = differences.failingRows();
    Verdict verdict = check.judge(failing, sourceRows + differences.surplus());
    String message =
        failing == 0
            ? "no differing rows"
            : verdict.message()
                + ": "
                + differences.byKind()
                + (samples.isPresent() ? "" : "; the samples could not be read");
    return ExpectationResult.of(name, check, verdict.withMessage(message))
        .withSamples(samples.orElse(List.of()));
  }

  /** The counts stand even if time runs out before the samples are read. */
  private static Optional<List<Sample>> samples(Diff diff, Diff.Found found) {
    try {
      return Optional.of(diff.samples(found));
    } catch (CheckException notedInTheMessage) {
      return Optional.empty();
    }
  }

  private ExpectationResult error(Check check, CheckException cause) {
    return ExpectationResult.of(name, check, Status.ERROR, String.valueOf(cause.getMessage()));
  }

  private SuiteResult result(
      Instant now, int statements, OptionalLong rows, List<ExpectationResult> results) {
    return new SuiteResult(
        name,
        now,
        Duration.ofNanos(System.nanoTime() - start),
        statements,
        rows,
        source.allowsEmpty() || target.allowsEmpty(),
        OptionalLong.empty(),
        results);
  }
}
