package dev.assay.benchmarks.merge;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.table;

import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.benchmarks.Race;
import dev.assay.pipeline.Load;
import dev.assay.pipeline.LoadResult;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Map;

/**
 * Merges staged rows by columns, half of them new, into an H2 table of as many rows, and races that
 * against the same audit followed by a MERGE written by hand. The arguments are the staged rows and
 * the rounds.
 */
public final class H2MergeBenchmark {
  private static final Suite CHECKS =
      table("staging")
          .expect(
              column("id").notNull().unique(),
              column("status").in("pending", "paid"),
              column("total").between(0, 100_000));

  private static final String MERGE =
      """
      MERGE INTO orders USING staging ON orders.id = staging.id
      WHEN MATCHED THEN UPDATE SET status = staging.status, total = staging.total
      WHEN NOT MATCHED THEN INSERT (id, status, total) VALUES (staging.id, staging.status, staging.total)""";

  private final TestDatabase database;
  private final long rows;

  private H2MergeBenchmark(TestDatabase database, long rows) {
    this.database = database;
    this.rows = rows;
  }

  public static void main(String[] arguments) throws SQLException {
    long rows = arguments.length > 0 ? Long.parseLong(arguments[0]) : 100_000;
    int rounds = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 7;
    try (TestDatabase database = Engine.H2.create()) {
      H2MergeBenchmark benchmark = new H2MergeBenchmark(database, rows);
      Map<String, Double> millis =
          new Race()
              .add("reset for Assay", benchmark::reset)
              .add("Assay", benchmark::withAssay)
              .add("reset for by hand", benchmark::reset)
              .add("by hand", benchmark::byHand)
              .medians(2, rounds);
      double assay = millis.getOrDefault("Assay", Double.NaN);
      double byHand = millis.getOrDefault("by hand", Double.NaN);
      System.out.printf(
          Locale.ROOT,
          "%,d rows: Assay %,.0f ms, by hand %,.0f ms: %.2f times%n",
          rows,
          assay,
          byHand,
          assay / byHand);
    }
  }

  private void withAssay() {
    LoadResult result =
        Load.into("orders")
            .from("staging")
            .expecting(CHECKS)
            .mergeByColumns("id")
            .run(database.dataSource());
    expect(result.updated() + result.inserted());
  }

  private void byHand() throws SQLException {
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      Validator.on(connection).validate(CHECKS).throwIfFailed();
      long merged = statement.executeUpdate(MERGE);
      connection.commit();
      expect(merged);
    }
  }

  private void reset() {
    database.execute(
        "DROP ALL OBJECTS",
        "CREATE TABLE orders (id bigint PRIMARY KEY, status varchar(16), total numeric(12, 2), note varchar(16))",
        "INSERT INTO orders SELECT n, 'pending', 1, 'kept' FROM SYSTEM_RANGE(1, %d) AS numbers (n)"
            .formatted(rows),
        "CREATE TABLE staging (id bigint, status varchar(16), total numeric(12, 2))",
        "INSERT INTO staging SELECT 2 * n, 'paid', MOD(n, 1000) FROM SYSTEM_RANGE(1, %d) AS numbers (n)"
            .formatted(rows));
  }

  private void expect(long merged) {
    long paid = database.count("SELECT COUNT(*) FROM orders WHERE status = 'paid'");
    if (merged != rows || paid != rows) {
      throw new IllegalStateException(merged + " rows were merged, and " + paid + " are paid");
    }
  }
}
