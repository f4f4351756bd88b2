package dev.assay.reconcile;

import static dev.assay.Expectations.rows;
import static java.util.stream.Collectors.joining;

import dev.assay.Validator;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A source and a target database on each engine, shared by the tests of one class. */
final class TwoDatabases implements AutoCloseable {
  private final Map<Engine, TestDatabase> sources = new EnumMap<>(Engine.class);
  private final Map<Engine, TestDatabase> targets = new EnumMap<>(Engine.class);

  TestDatabase source(Engine engine) {
    return sources.computeIfAbsent(engine, Engine::create);
  }

  TestDatabase target(Engine engine) {
    return targets.computeIfAbsent(engine, Engine::create);
  }

  Reconciler between(Engine source, Engine target) {
    return Reconciler.between(
        Validator.on(source(source).dataSource()).withSamples(1_000),
        Validator.on(target(target).dataSource()).withSamples(1_000));
  }

  /** Reads both sides from the source's database. */
  Reconciler within(Engine engine) {
    return Reconciler.on(Validator.on(source(engine).dataSource()).withSamples(1_000));
  }

  /** Makes the table "t" anew. Each row is the text between the brackets of VALUES. */
  static void fill(TestDatabase database, String columns, List<String> rows) {
    fill(database, "t", columns, rows);
  }

  static void fill(TestDatabase database, String table, String columns, List<String> rows) {
    String insert =
        rows.stream().collect(joining("), (", "; INSERT INTO " + table + " VALUES (", ")"));
    database.execute(
        "DROP TABLE IF EXISTS %1$s; CREATE TABLE %1$s (%2$s)".formatted(table, columns)
            + (rows.isEmpty() ? "" : insert));
  }

  @Override
  public void close() {
    sources.values().forEach(TestDatabase::close);
    targets.values().forEach(TestDatabase::close);
  }
}
