package dev.assay.internal.run;

import dev.assay.Cancellation;
import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.addon.Database;
import dev.assay.addon.FailingRows;
import dev.assay.dialect.Dialect;
import dev.assay.internal.plan.Planner;
import dev.assay.internal.plan.ScopedRows;
import dev.assay.rule.Readings;
import dev.assay.rule.Rows;
import dev.assay.sql.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Implements {@link Database} on a session. */
public final class SessionDatabase implements Database {
  private final Session session;
  private final Map<Class<?>, Integer> calls = new HashMap<>();

  public SessionDatabase(Session session) {
    this.session = session;
  }

  @Override
  public Dialect dialect() {
    return session.dialect();
  }

  @Override
  public int samples() {
    return session.options().samples;
  }

  @Override
  public boolean ownsTransaction() {
    return session.ownsTransaction();
  }

  @Override
  public boolean keepsSnapshot() {
    return session.context().keepsSnapshot();
  }

  @Override
  public Cancellation cancellation() {
    return session.options().cancellation;
  }

  @Override
  public void alsoCancelOn(Cancellation other) {
    session.alsoCancelOn(other);
  }

  @Override
  public Rows rows(Suite suite) {

    return ScopedRows.of(suite.source(), suite.scope(), session.context().inZone(suite.zone()));
  }

  @Override
  public List<Check> checks(Suite suite) {
    return Planner.checks(suite, session.context().inZone(suite.zone()));
  }

  @Override
  public Optional<FailingRows> failingRows(Suite suite, Check check, long count) {
    return FailingRowsLookup.find(this, session.context(), suite, check, count);
  }

  @Override
  public void forEachRow(Select select, Consumer<Readings> row) {
    forEachRow(select, ResultReader.STREAMED, row);
  }

  @Override
  public List<Readings> query(Select select) {
    List<Readings> rows = new ArrayList<>();
    forEachRow(select, ResultReader.AT_ONCE, rows::add);
    return rows;
  }

  /** Code has no equality, so the next pass knows a failed call by its place among its kind. */
  @Override
  public <T> T read(Work<T> work) {
    return session.read(
        List.of(work.getClass(), calls.merge(work.getClass(), 1, Integer::sum)), work);
  }

  @Override
  public void prepareToCompare(boolean idles) {
    boolean unused =
        session.send(
            "prepare to compare",
            statements -> {
              session.snapshot().prepareToCompare(idles);
              return true;
            });
  }

  private void forEachRow(Select select, int fetchSize, Consumer<Readings> row) {
    BatchScript.of(select, List.of(), dialect().syntax()).run(session, fetchSize, row);
  }
}
