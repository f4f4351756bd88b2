package dev.assay.internal.run;

import dev.assay.Status;
import dev.assay.catalog.CheckException;
import dev.assay.internal.plan.Batch;
import dev.assay.internal.plan.Fusion;
import dev.assay.internal.plan.SuitePlan;
import dev.assay.internal.plan.Unanswered;
import dev.assay.rule.Measure;
import dev.assay.rule.Readings;
import dev.assay.rule.Scan;
import dev.assay.sql.Aggregation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Sends a plan's statements. Where one fails, it finds the broken checks and answers the others.
 */
final class BatchExecutor {
  private final Session session;
  private final SuitePlan plan;
  private final Budget budget;
  private final Answers answers;
  private int statements;

  BatchExecutor(Session session, SuitePlan plan, Budget budget, Answers answers) {
    this.session = session;
    this.plan = plan;
    this.budget = budget;
    this.answers = answers;
  }

  int statements() {
    return statements;
  }

  /** The plan's statements, less the requests that failed in an earlier pass. */
  List<Batch> batches() {
    List<Measure> open = new ArrayList<>();
    for (Measure measure : plan.measures().toList()) {
      session
          .failures()
          .recall(measure)
          .ifPresentOrElse(known -> answers.fail(measure, known), () -> open.add(measure));
    }
    return Fusion.batches(open.stream(), session.dialect());
  }

  /** Measures a batch, first showing its query to the listener. */
  void measure(Batch batch, Consumer<String> listener) {
    Script script = Script.of(batch, plan, session.context());
    listener.accept(script.query().sql());
    Optional<Unanswered> failure = attempt(batch, script);
    if (failure.isEmpty() || settles(batch, failure.get())) {
      return;
    }
    // Cheapest suspects first: SQL that fails on no rows, and then the scope that all share.
    Batch accepted =
        script.copies().isEmpty()
            ? new Batch(batch.scan(), accepted(batch.scan(), batch.measures()))
            : batch;
    if (accepted.measures().size() < batch.measures().size()) {
      if (!accepted.measures().isEmpty()) {
        measure(accepted, listener);
      }
      return;
    }
    Batch count = new Batch(batch.scan(), List.of(Measure.of(batch.scan(), Aggregation.ROWS.of())));
    attempt(count).ifPresentOrElse(ofScope -> fail(batch.measures(), ofScope), () -> bisect(batch));
  }

  private void bisect(Batch batch) {
    for (List<Measure> half : halves(batch.measures())) {
      Batch part = new Batch(batch.scan(), half);
      attempt(part).filter(failure -> !settles(part, failure)).ifPresent(failure -> bisect(part));
    }
  }

  /** Records a failure that no smaller statement could get past, and says whether it was one. */
  private boolean settles(Batch batch, Unanswered failure) {
    boolean settled = batch.measures().size() == 1 || !failure.mayBeOneCheck();
    if (settled) {
      fail(batch.measures(), failure);
    }
    return settled;
  }

  /** The requests that the database takes when there are no rows; the others are failed. */
  private List<Measure> accepted(Scan scan, List<Measure> measures) {

    String sql = new Batch(scan, measures).select().withoutRows().sql(session.dialect().syntax());
    try {
      session.send(sql, statements -> statements.execute(sql));
      return measures;
    } catch (Unanswered failure) {
      return settles(new Batch(scan, measures), failure)
          ? List.of()
          : halves(measures).stream().flatMap(half -> accepted(scan, half).stream()).toList();
    }
  }

  private Optional<Unanswered> attempt(Batch batch) {
    return attempt(batch, Script.of(batch, plan, session.context()));
  }

  private Optional<Unanswered> attempt(Batch batch, Script script) {
    Consumer<Readings> receiver = answers.receiverOf(batch, script.located());
    int fetchSize = batch.scan().rows().groupBy().isEmpty() ? Fetching.AT_ONCE : Fetching.STREAMED;
    try {
      script.costly().forEach(statement -> budget.spend(statement.sql()));
      script.run(session, fetchSize, receiver);
      statements += script.all().size();
      return Optional.empty();
    } catch (CheckException failure) {
      return Optional.of(Unanswered.of(failure));
    }
  }

  private void fail(List<Measure> measures, Unanswered failure) {
    for (Measure measure : measures) {
      answers.fail(measure, failure);
      if (failure.status() == Status.ERROR) {
        session.failures().remember(measure, failure);
      }
    }
  }

  private static List<List<Measure>> halves(List<Measure> measures) {
    int middle = measures.size() / 2;
    return List.of(measures.subList(0, middle), measures.subList(middle, measures.size()));
  }
}
