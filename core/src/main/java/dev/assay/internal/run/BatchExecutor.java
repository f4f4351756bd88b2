package dev.assay.internal.run;

import dev.assay.Status;
import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.dialect.SharedSnapshot;
import dev.assay.internal.plan.Batch;
import dev.assay.internal.plan.BatchBuilder;
import dev.assay.internal.plan.StatementFailure;
import dev.assay.internal.plan.SuitePlan;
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
  private final CostBudget budget;
  private final ResultCollector results;
  private final RunEvents events;
  private int statements;

  BatchExecutor(
      Session session,
      SuitePlan plan,
      CostBudget budget,
      ResultCollector results,
      RunEvents events) {
    this.session = session;
    this.plan = plan;
    this.budget = budget;
    this.results = results;
    this.events = events;
  }

  int statements() {
    return statements;
  }

  /** The plan's statements, less the measures that failed in an earlier pass. */
  List<Batch> batches() {
    List<Measure> open = new ArrayList<>();
    for (Measure measure : plan.measures().toList()) {
      Optional.ofNullable(session.failures().get(measure))
          .ifPresentOrElse(known -> results.fail(measure, known), () -> open.add(measure));
    }
    return BatchBuilder.batches(open.stream(), session.dialect());
  }

  /** Measures a batch, first showing its query to the listener. */
  void measure(Batch batch, Consumer<String> listener) {
    BatchScript script = BatchScript.of(batch, plan, session.context());
    listener.accept(script.query().sql());
    Optional<StatementFailure> failure = attempt(batch, script);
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

  /** The batch as work for another connection, if that can give this one's answer. */
  Optional<SharedBatch> share(Batch batch, SharedSnapshot snapshot) {
    BatchScript script = BatchScript.of(batch, plan, session.context());
    String sql = script.query().sql();
    Database.Work<ResultCollector> reading =
        other -> {
          ResultCollector own = new ResultCollector(events.suite().name(), plan);
          Consumer<Readings> receiver = own.receiverOf(batch, script.located());
          long unused =
              script.reading(session.dialect().catalog(), fetchSize(batch), receiver).run(other);
          return own;
        };
    try {
      return session
          .send(List.of("fingerprint", sql), same -> snapshot.fingerprint(sql, same))
          .map(fingerprint -> new SharedBatch(sql, fingerprint, events.statement(sql, reading)));
    } catch (StatementFailure broken) {
      return Optional.empty();
    }
  }

  /** Takes a follower's answer to a batch, or measures the batch if the follower gave it back. */
  void collect(Batch batch, Followers followers, Consumer<String> listener) {
    listener.accept(BatchScript.of(batch, plan, session.context()).query().sql());
    Optional<ResultCollector> answer = followers.await(batch);
    if (answer.isPresent()) {
      results.addAll(answer.get());
      statements++;
    } else {
      session
          .stopReason()
          .ifPresentOrElse(why -> fail(batch.measures(), why), () -> measure(batch, sql -> {}));
    }
  }

  private void bisect(Batch batch) {
    for (List<Measure> half : halves(batch.measures())) {
      Batch part = new Batch(batch.scan(), half);
      attempt(part).filter(failure -> !settles(part, failure)).ifPresent(failure -> bisect(part));
    }
  }

  /** Records a failure that no smaller statement could get past, and says whether it was one. */
  private boolean settles(Batch batch, StatementFailure failure) {
    boolean settled = batch.measures().size() == 1 || !failure.mayBeOneCheck();
    if (settled) {
      fail(batch.measures(), failure);
    }
    return settled;
  }

  /** The measures that the database takes when there are no rows; the others are failed. */
  private List<Measure> accepted(Scan scan, List<Measure> measures) {

    String sql = new Batch(scan, measures).select().withoutRows().sql(session.dialect().syntax());
    try {
      session.send(sql, statements -> statements.execute(sql));
      return measures;
    } catch (StatementFailure failure) {
      return settles(new Batch(scan, measures), failure)
          ? List.of()
          : halves(measures).stream().flatMap(half -> accepted(scan, half).stream()).toList();
    }
  }

  private Optional<StatementFailure> attempt(Batch batch) {
    return attempt(batch, BatchScript.of(batch, plan, session.context()));
  }

  private Optional<StatementFailure> attempt(Batch batch, BatchScript script) {
    Consumer<Readings> receiver = results.receiverOf(batch, script.located());
    try {
      script.costly().forEach(statement -> budget.spend(statement.sql()));
      script.run(session, events, fetchSize(batch), receiver);
      statements += script.all().size();
      return Optional.empty();
    } catch (CheckException failure) {
      return Optional.of(StatementFailure.of(failure));
    }
  }

  private void fail(List<Measure> measures, StatementFailure failure) {
    for (Measure measure : measures) {
      results.fail(measure, failure);
      if (failure.status() == Status.ERROR) {
        session.failures().put(measure, failure);
      }
    }
  }

  private static int fetchSize(Batch batch) {
    return batch.scan().rows().groupBy().isEmpty() ? ResultReader.AT_ONCE : ResultReader.STREAMED;
  }

  private static List<List<Measure>> halves(List<Measure> measures) {
    int middle = measures.size() / 2;
    return List.of(measures.subList(0, middle), measures.subList(middle, measures.size()));
  }
}
