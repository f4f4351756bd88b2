package dev.assay.internal.run;

import dev.assay.internal.plan.Unanswered;
import dev.assay.text.Text;
import java.util.List;
import java.util.OptionalDouble;

/** Holds a run to its cost budget, by the database's estimate of each statement. */
final class Budget {
  private final Session session;
  private double spent;

  Budget(Session session) {
    this.session = session;
  }

  OptionalDouble estimate(String sql) {
    return session.send(
        List.of("estimate", sql), statements -> session.dialect().estimate(sql, statements));
  }

  /** Books a statement's cost, or throws {@link Unanswered} if it would exceed the budget. */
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
                              Unanswered.notTried(
                                  session.dialect().name()
                                      + " gives no estimate to hold against the cost budget"));
              if (spent + cost > budget) {
                throw Unanswered.notTried(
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
