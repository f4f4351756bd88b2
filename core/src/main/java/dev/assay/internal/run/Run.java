package dev.assay.internal.run;

import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Progress;
import dev.assay.Suite;
import dev.assay.SuiteResult;
import dev.assay.catalog.CheckException;
import dev.assay.internal.plan.Batch;
import dev.assay.internal.plan.PlannedCheck;
import dev.assay.internal.plan.Planner;
import dev.assay.internal.plan.SuitePlan;
import dev.assay.internal.plan.Unanswered;
import dev.assay.sql.Syntax;
import dev.assay.text.Text;
import dev.assay.util.Lists;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One suite's way from its checks to its results: resolve, measure, judge, sample. */
public final class Run {
  private static final Logger LOG = LoggerFactory.getLogger("dev.assay");

  private final Suite suite;
  private final Session session;

  public Run(Suite suite, Session session) {
    this.suite = suite;
    this.session = session;
  }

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
    Answers answers = new Answers(suite.name(), plan);
    Budget budget = new Budget(session);
    BatchExecutor executor = new BatchExecutor(session, plan, budget, answers);
    List<Batch> batches = executor.batches();
    for (int done = 0;
        done < batches.size()
            && !(session.options().stopsAtFirstFailure && isBlocked(plan, answers));
        done++) {
      int before = done;
      executor.measure(
          batches.get(done),
          sql ->
              session
                  .options()
                  .listener
                  .accept(new Progress(suite.name(), before, batches.size(), sql)));
    }
    Sampling sampling = new Sampling(session, budget, answers);
    List<ExpectationResult> results =
        plan.checks().stream().map(check -> result(check, answers, sampling)).toList();
    return new SuiteResult(
        suite.name(),
        session.context().now(),
        session.elapsed(),
        executor.statements(),
        answers.count(plan.rows()),
        suite.allowsEmpty(),
        answers.count(plan.badRows()),
        results);
  }

  private static boolean isBlocked(SuitePlan plan, Answers answers) {
    return plan.checks().stream()
        .flatMap(check -> answers.result(check).stream())
        .anyMatch(result -> result.outcome() == Outcome.FAIL);
  }

  private ExpectationResult result(PlannedCheck check, Answers answers, Sampling sampling) {
    Syntax syntax = session.dialect().syntax();
    ExpectationResult result =
        answers
            .result(check)
            .orElseGet(
                () ->
                    check.result(
                        suite.name(), Unanswered.notTried("the run stopped at the first failure")))
            .withViolationsSql(check.listing().map(rows -> () -> rows.violations().sql(syntax)));
    try {
      return result.withSamples(sampling.samples(check, result.failingRows().orElse(0)));
    } catch (CheckException failure) {
      return result.withMessage(result.message() + "; no samples: " + failure.getMessage());
    }
  }
}
