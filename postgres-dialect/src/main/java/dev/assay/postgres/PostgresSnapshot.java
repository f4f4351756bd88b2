package dev.assay.postgres;

import dev.assay.catalog.Table;
import dev.assay.dialect.SharedSnapshot;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A run's read-only transaction on PostgreSQL. Every setting is local, so the rollback that ends
 * the run undoes it, behind any pooler too.
 */
final class PostgresSnapshot implements Snapshot {
  private final Snapshot.Options options;
  private final Statements statements;
  private final List<String> importing;
  private final ReadLocks locks;
  private final ForeignTables foreign;
  private final List<Source> sources = new ArrayList<>();
  private final List<Select> queries = new ArrayList<>();

  PostgresSnapshot(Snapshot.Options options, Statements statements) {
    this(options, statements, List.of());
  }

  /** With the statements that import another transaction's snapshot. */
  PostgresSnapshot(Snapshot.Options options, Statements statements, List<String> importing) {
    this.importing = importing;
    this.options = options;
    this.statements = statements;
    this.locks = new ReadLocks(statements);
    this.foreign = new ForeignTables(options, statements);
  }

  @Override
  public Undo enter() throws SQLException {
    List<String> settings = new ArrayList<>();
    settings.add(
        options.ownsTransaction()
            ? "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"
            : "SET LOCAL transaction_read_only = on");
    settings.addAll(importing);
    settings.add("SET LOCAL TIME ZONE '" + PostgresSyntax.zone(options.zone()) + "'");
    // The caller's SQL was proved to be one statement under this reading of backslashes.
    settings.add("SET LOCAL standard_conforming_strings = on");
    // A CHECK that is newer than the snapshot would let the planner skip rows that break it.
    // Declared partitions are pruned all the same.
    settings.add("SET LOCAL constraint_exclusion = off");
    // Below 1, a float is rounded on its way to the driver.
    settings.add("SET LOCAL extra_float_digits = 3");
    // Compiling a statement of many small aggregates takes longer than it saves.
    settings.add("SET LOCAL jit = off");
    // At its default of 0.1, PostgreSQL will not let workers sort a key's values for it.
    settings.add("SET LOCAL parallel_tuple_cost = 0.02");
    if (!options.visibleRowsOnly()) {
      // A query that a policy would filter then fails, through views and subqueries too.
      settings.add("SET LOCAL row_security = off");
    }
    settings.add("SET LOCAL lock_timeout = " + ReadLocks.WAIT.toMillis());
    options.timeoutMillis().map(PostgresSnapshot::stricterTimeout).ifPresent(settings::add);
    statements.execute(String.join("; ", settings));
    sources.clear();
    queries.clear();
    locks.released();
    return () -> {};
  }

  @Override
  public boolean isRepeatable() throws SQLException {
    return statements.connection().getTransactionIsolation()
        >= Connection.TRANSACTION_REPEATABLE_READ;
  }

  @Override
  public void admit(Table table) throws SQLException {
    sources.add(table.source());
    locks.add(table);
  }

  @Override
  public Undo admit(Select query) {
    queries.add(query);
    return () -> {};
  }

  @Override
  public boolean isStale(Verifier run) throws SQLException {
    StaleSnapshot.Answer answer = StaleSnapshot.test(statements);
    if (answer.isStale()) {
      locks.takeAtOnce();
      return true;
    }
    return answer.hasForeignTables()
        && foreign.wereReloaded(List.copyOf(sources), List.copyOf(queries), run);
  }

  @Override
  public boolean keepsWaiting(Duration attempt, Duration total) throws SQLException {
    return locks.keepsWaiting(attempt, total);
  }

  @Override
  public Optional<SharedSnapshot> share() throws SQLException {
    return Optional.of(ExportedSnapshot.export(options, statements));
  }

  @Override
  public void prepareToCompare(boolean idles) throws SQLException {
    statements.execute(
        "SET LOCAL intervalstyle = postgres; SET LOCAL bytea_output = hex"
            + (idles ? "; SET LOCAL idle_in_transaction_session_timeout = 0" : ""));
  }

  private static String stricterTimeout(long millis) {
    return "SELECT pg_catalog.set_config('statement_timeout', LEAST(%s, %s)::text, true)"
        .formatted(PostgresLocks.limit("statement_timeout"), millis);
  }
}
