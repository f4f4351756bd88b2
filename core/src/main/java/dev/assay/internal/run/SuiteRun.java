package dev.assay.internal.run;

import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Suite;
import dev.assay.SuiteResult;
import dev.assay.catalog.CheckException;
import dev.assay.internal.plan.Batch;
import dev.assay.internal.plan.PlannedCheck;
import dev.assay.internal.plan.Planner;
import dev.assay.internal.plan.StatementFailure;
import dev.assay.internal.plan.SuitePlan;
import dev.assay.sql.Syntax;
import dev.assay.text.Text;
import dev.assay.util.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one suite: plans it, sends its statements, judges the values and reads samples. */
public record SuiteRun(Suite suite, Session session) {
  private static final Logger LOG = LoggerFactory.getLogger("dev.assay");

  public SuiteResult validate() {
    SuiteResult result;
    try {
      result = session.inOneSnapshot(() -> run(Planner.plan(suite, session.context())));
    } catch (CheckException noSnapshot) {
      result = run(SuitePlan.failed(suite, noSnapshot));
    }
    LOG.info(
        "{}: {}, {} checks in {} ms",
        Text.printable(suite.name()),
        result.outcome(),
        result.results().size(),
        result.elapsed().toMillis());
    return result.withNotes(notes());
  }

  private List<String> notes() {
    return Lists.plus(
        session.options().visibleRowsOnly
            ? List.of("This covers only the rows that the user is shown.")
            : List.of(),
        session.notes());
  }

  private SuiteResult run(SuitePlan plan) {
    ResultCollector results = new ResultCollector(suite.name(), plan);
    CostBudget budget = new CostBudget(session);
    RunEvents events = new RunEvents(suite, session.options());
    BatchExecutor executor = new BatchExecutor(session, plan, budget, results, events);
    measure(
        executor, events, () -> session.options().stopsAtFirstFailure && isBlocked(plan, results));
    Sampler sampler = new Sampler(suite, session, budget, results, events);

    return new SuiteResult(
        suite.name(),
        session.context().now(),
        session.elapsed(),
        executor.statements(),
        results.count(plan.rows()),
        suite.allowsEmpty(),
        results.count(plan.badRows()),
        plan.checks().stream().map(check -> result(check, results, sampler)).toList(),
        List.of(),
        suite.owner());
  }

  private void measure(BatchExecutor executor, RunEvents events, BooleanSupplier endsEarly) {
    List<Batch> batches = executor.batches();
    IntFunction<Consumer<String>> progress =
        done -> sql -> events.progress(done, batches.size(), sql);
    try (Followers followers = new Followers()) {
      followers.start(session, batches, executor::share);
      List<Batch> taken = new ArrayList<>();
      int done = 0;
      for (Batch batch : batches) {
        if (endsEarly.getAsBoolean()) {
          break;
        } else if (followers.keep(batch)) {
          executor.measure(batch, progress.apply(done++));
        } else {
          taken.add(batch);
        }
      }
      for (Batch batch : taken) {
        executor.collect(batch, followers, progress.apply(done++));
      }
    }
  }

  private static boolean isBlocked(SuitePlan plan, ResultCollector results) {
    return plan.checks().stream()
        .flatMap(check -> results.result(check).stream())
        .anyMatch(result -> result.outcome() == Outcome.FAIL);
  }

  private ExpectationResult result(PlannedCheck check, ResultCollector results, Sampler sampler) {
    Syntax syntax = session.dialect().syntax();
    ExpectationResult result =
        results
            .result(check)
            .orElseGet(
                () ->
                    check.result(
                        suite.name(),
                        StatementFailure.notTried("the run stopped at the first failure")))
            .withViolationsSql(
                check.badRowQueries().map(rows -> () -> rows.violations().sql(syntax)));
    try {
      return result.withSamples(
          Lists.plus(result.samples(), sampler.samples(check, result.failingRows().orElse(0))));
    } catch (CheckException failure) {
      return result.withMessage(result.message() + "; no samples: " + failure.getMessage());
    }
  }
}
