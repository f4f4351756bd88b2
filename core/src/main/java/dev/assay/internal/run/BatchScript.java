package dev.assay.internal.run;

import dev.assay.Plan;
import dev.assay.addon.Database;
import dev.assay.dialect.Catalog;
import dev.assay.dialect.QueryStrategy;
import dev.assay.internal.plan.Batch;
import dev.assay.internal.plan.PlanningContext;
import dev.assay.internal.plan.SuitePlan;
import dev.assay.rule.Readings;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/**
 * The SQL of one batch: its query, and the statements that make and drop any copies that it reads.
 */
record BatchScript(List<BatchScript.Copy> copies, BatchScript.Query query, List<Expr> located) {
  /** A statement, and the query in it. */
  record Query(Select select, Plan.Step statement) {
    static Query of(String prefix, Select select, Select.Printed printed) {
      return new Query(
          select, new Plan.Step(prefix + printed.sql(), printed.scans(), OptionalDouble.empty()));
    }

    String sql() {
      return statement.sql();
    }
  }

  record Copy(Query create, String drop) {
    static Copy of(String name, Select rows, Syntax syntax) {
      return new Copy(
          Query.of("CREATE TEMPORARY TABLE " + name + " AS\n", rows, rows.printed(syntax)),
          "DROP TABLE " + name);
    }
  }

  static BatchScript of(Select select, List<Expr> located, Syntax syntax) {
    Select.Printed printed = select.printed(syntax);
    List<Copy> copies =
        printed.copies().stream()
            .map(copy -> Copy.of(copy.table().sql(syntax), copy.select(), syntax))
            .toList();
    return new BatchScript(copies, Query.of("", select, printed), located);
  }

  static BatchScript of(Batch batch, SuitePlan plan, PlanningContext context) {
    QueryStrategy.Rewritten query = batch.rewritten(plan.table(), context);
    return of(query.select(), query.located(), context.dialect().syntax());
  }

  /**
   * The statements that read the user's tables, and so can be estimated before anything has run.
   */
  List<Plan.Step> costly() {
    return copies.isEmpty()
        ? List.of(query.statement())
        : copies.stream().map(copy -> copy.create().statement()).toList();
  }

  List<Plan.Step> all() {
    List<Plan.Step> all = new ArrayList<>();
    copies.forEach(copy -> all.add(copy.create().statement()));
    all.add(query.statement());
    copies.forEach(copy -> all.add(new Plan.Step(copy.drop(), List.of(), OptionalDouble.empty())));
    return all;
  }

  /** Sends it all, and hands over each row of the query. */
  void run(Session session, int fetchSize, Consumer<Readings> receiver) {
    session.read(
        this, sending(session, fetchSize, receiver), sending(session, fetchSize, row -> {}));
  }

  /** The same for a suite's run, whose listeners hear it. */
  void run(Session session, RunEvents events, int fetchSize, Consumer<Readings> receiver) {
    session.read(
        this,
        events.statement(query.sql(), sending(session, fetchSize, receiver)),
        events.statement(query.sql(), sending(session, fetchSize, row -> {})));
  }

  /** Work that sends the query alone, and gives the digest of the rows. */
  Database.Work<Long> reading(Catalog catalog, int fetchSize, Consumer<Readings> receiver) {
    return statements ->
        statements.query(
            query.sql(), fetchSize, rows -> ResultReader.forEachRow(rows, catalog, receiver));
  }

  private Database.Work<Long> sending(Session session, int fetchSize, Consumer<Readings> receiver) {
    Database.Work<Long> reading = reading(session.dialect().catalog(), fetchSize, receiver);
    return statements -> {
      if (copies.isEmpty()) {
        return session.ifAdmitted(query.select(), reading);
      }
      for (Copy copy : copies) {
        session.ifAdmitted(copy.create().select(), same -> same.execute(copy.create().sql()));
      }
      long digest = reading.run(statements);
      for (Copy copy : copies) {
        statements.execute(copy.drop());
      }
      return digest;
    };
  }
}
