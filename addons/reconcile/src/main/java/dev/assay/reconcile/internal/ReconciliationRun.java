package dev.assay.reconcile.internal;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.SuiteResult;
import dev.assay.Validator;
import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.sql.Expr;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Opens a snapshot of each side, evaluates a reconciliation's checks and builds its result. */
public final class ReconciliationRun {
  private final Instant created = Instant.now();
  private final long start = System.nanoTime();
  private final ReconciliationSpec spec;
  private final SplitLimits limits;

  public ReconciliationRun(ReconciliationSpec spec, SplitLimits limits) {
    this.spec = spec;
    this.limits = limits;
  }

  /** Without a validator for the target, both sides are read in the source's snapshot. */
  public SuiteResult run(Validator source, Optional<Validator> target) {
    try {
      return source.inspect(
          spec.source().zone(),
          database -> {
            // Before the target is opened, since this transaction may be idle from then on.
            database.prepareToCompare(target.isPresent());
            return target.isPresent()
                ? openTarget(database, target.get())
                : compare(database, database);
          });
    } catch (CheckException noSnapshot) {
      return allErrors(noSnapshot);
    }
  }

  private SuiteResult openTarget(Database source, Validator target) {
    return target.inspect(
        spec.target().zone(),
        database -> {
          source.alsoCancelOn(database.cancellation());
          database.alsoCancelOn(source.cancellation());
          database.prepareToCompare(true);
          return compare(source, database);
        });
  }

  /** Keeps no state, since it is called again if a snapshot turns out to be stale. */
  private SuiteResult compare(Database source, Database target) {
    Sides sides;
    try {
      sides = new Sides(source, target, spec);
    } catch (CheckException unresolved) {
      return allErrors(unresolved);
    }
    measureTogether(sides);
    OptionalLong rows = rowCount(sides.source());
    List<ExpectationResult> results =
        spec.checks().stream().map(check -> evaluate(check, sides)).toList();
    int statements = sides.source().statements() + sides.target().statements();
    return result(sides.source().now(), statements, rows, results);
  }

  /** Measures the aggregates of all checks in one statement for each side. */
  private void measureTogether(Sides sides) {
    List<Expr> ofSource = new ArrayList<>();
    List<Expr> ofTarget = new ArrayList<>();
    for (Check check : spec.checks()) {
      try {
        if (check.rule() instanceof AggregateComparison rule) {
          Expr source = rule.aggregate(sides.source(), sides);
          ofTarget.add(rule.aggregate(sides.target(), sides));
          ofSource.add(source);
        }
      } catch (CheckException reportedWhenEvaluated) {
        // A check that does not fit both tables takes no part.
      }
    }
    if (!ofSource.isEmpty()) {
      sides.read(() -> sides.source().prefetch(ofSource), () -> sides.target().prefetch(ofTarget));
    }
  }

  private static OptionalLong rowCount(Side side) {
    try {
      return OptionalLong.of(side.rowCount());
    } catch (CheckException reportedByEachCheck) {
      return OptionalLong.empty();
    }
  }

  private ExpectationResult evaluate(Check check, Sides sides) {
    try {
      if (check.rule() instanceof AggregateComparison rule) {
        return ExpectationResult.of(spec.name(), check, rule.evaluate(sides));
      }
      return new KeyedDiff(spec.name(), check, sides, limits).evaluate((SameRows) check.rule());
    } catch (CheckException failure) {
      return error(check, failure);
    }
  }

  private SuiteResult allErrors(CheckException cause) {
    List<ExpectationResult> errors =
        spec.checks().stream().map(check -> error(check, cause)).toList();
    return result(created, 0, OptionalLong.empty(), errors);
  }

  private ExpectationResult error(Check check, CheckException cause) {
    return ExpectationResult.of(
        spec.name(), check, Status.ERROR, String.valueOf(cause.getMessage()));
  }

  private SuiteResult result(
      Instant now, int statements, OptionalLong rows, List<ExpectationResult> results) {
    Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
    boolean mayBeEmpty = spec.source().allowsEmpty() || spec.target().allowsEmpty();
    return new SuiteResult(
            spec.name(), now, elapsed, statements, rows, mayBeEmpty, OptionalLong.empty(), results)
        .withOwner(spec.target().owner().or(spec.source()::owner));
  }
}
