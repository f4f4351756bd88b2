package dev.assay.internal.run;

import dev.assay.internal.plan.StatementFailure;
import dev.assay.text.Text;
import java.util.List;
import java.util.OptionalDouble;

/** Holds a run to its cost budget, by the database's estimate of each statement. */
final class CostBudget {
  private final Session session;
  private double spent;

  CostBudget(Session session) {
    this.session = session;
  }

  OptionalDouble estimate(String sql) {
    return session.send(
        List.of("estimate", sql), statements -> session.dialect().estimate(sql, statements));
  }

  /** Books a statement's cost, or throws {@link StatementFailure} if it would exceed the budget. */
  void spend(String sql) {
    session
        .options()
        .budget
        .ifPresent(
            budget -> {
              double cost =
                  estimate(sql)
                      .orElseThrow(
                          () ->
                              StatementFailure.notTried(
                                  session.dialect().name()
                                      + " gives no estimate to hold against the cost budget"));
              if (spent + cost > budget) {
                throw StatementFailure.notTried(
                    "over budget: its statement is estimated at "
                        + Text.number(Math.round(cost))
                        + ", and "
                        + Text.number(Math.round(budget - spent))
                        + " is left");
              }
              spent += cost;
            });
  }
}
