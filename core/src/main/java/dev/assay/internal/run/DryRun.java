package dev.assay.internal.run;

import dev.assay.ExpectationResult;
import dev.assay.Plan;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.internal.plan.Batch;
import dev.assay.internal.plan.BatchBuilder;
import dev.assay.internal.plan.Planner;
import dev.assay.internal.plan.StatementFailure;
import dev.assay.internal.plan.SuitePlan;
import java.util.ArrayList;
import java.util.List;

/** Lists the statements that a run would send, without reading any rows. */
public final class DryRun {
  private DryRun() {}

  public static Plan of(Suite suite, Session session, boolean estimating) {
    return session.inOneSnapshot(
        () -> {
          SuitePlan plan = Planner.plan(suite, session.context());
          return new Plan(statements(plan, session, estimating), problems(suite, plan));
        });
  }

  private static List<Plan.Step> statements(SuitePlan plan, Session session, boolean estimating) {
    CostBudget budget = new CostBudget(session);
    List<Plan.Step> statements = new ArrayList<>();
    for (Batch batch : BatchBuilder.batches(plan.measures(), session.dialect())) {
      BatchScript script = BatchScript.of(batch, plan, session.context());
      for (Plan.Step each : script.all()) {
        statements.add(
            estimating && script.costly().contains(each) ? estimated(each, budget) : each);
      }
    }
    return List.copyOf(statements);
  }

  private static Plan.Step estimated(Plan.Step statement, CostBudget budget) {
    try {
      return new Plan.Step(statement.sql(), statement.scans(), budget.estimate(statement.sql()));
    } catch (StatementFailure rejected) {
      return statement;
    }
  }

  private static List<ExpectationResult> problems(Suite suite, SuitePlan plan) {
    return plan.checks().stream()
        .filter(check -> check.measures().isEmpty())
        .map(check -> check.resultWithoutRows(suite.name()))
        .filter(known -> known.status() == Status.ERROR || known.status() == Status.NOT_EVALUATED)
        .toList();
  }
}
