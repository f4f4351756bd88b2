package dev.assay.benchmarks;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.rowCount;
import static java.util.Objects.requireNonNull;

import dev.assay.Expectations;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.support.PoolOfOne;
import dev.assay.support.PostgresServer;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/**
 * Times one {@code validate} of 300 small tables against the very queries that it plans, sent alone
 * on one open connection to a throwaway PostgreSQL. The arguments are the rows in each table.
 */
public final class SmallTablesBenchmark {
  private static final int TABLES = 300;

  private SmallTablesBenchmark() {}

  public static void main(String[] arguments) throws SQLException {
    System.out.println(
        "| rows | queries alone, ms | Assay on a pool | times slower | without a pool | times slower |");
    System.out.println("|--:|--:|--:|--:|--:|--:|");
    try (PostgresServer server = PostgresServer.start("fsync=off")) {
      for (String rows : arguments.length == 0 ? List.of("100", "10000") : List.of(arguments)) {
        try (TestDatabase database = server.createDatabase()) {
          database.execute(Orders.create("model", Integer.parseInt(rows), true));
          database.execute(
              IntStream.range(0, TABLES)
                  .mapToObj(i -> "CREATE TABLE t" + i + " AS TABLE model")
                  .toArray(String[]::new));
          database.execute("VACUUM", "CHECKPOINT");
          race(database.dataSource(), Integer.parseInt(rows));
        }
      }
    }
  }

  static void race(DataSource unpooled, int rows) throws SQLException {
    List<Suite> suites = IntStream.range(0, TABLES).mapToObj(i -> suite("t" + i)).toList();
    try (PoolOfOne pool = PoolOfOne.of(unpooled);
        Connection connection = unpooled.getConnection()) {
      List<String> queries =
          suites.stream()
              .flatMap(suite -> Validator.on(pool).plan(suite).statements().stream())
              .toList();
      Race.Way alone =
          () -> {
            for (String query : queries) {
              require(Contest.row(connection, query).contains(String.valueOf(rows)));
            }
          };
      // The JVM is warm after some thousand runs, which the smallest tables give soonest.
      Map<String, Double> times =
          new Race()
              .add("alone", alone)
              .add("pooled", () -> require(Validator.on(pool).validate(suites).passed()))
              .medians(rows < 1_000 ? 12 : 1, 3);
      double unpooledTime =
          requireNonNull(
              new Race()
                  .add("", () -> require(Validator.on(unpooled).validate(suites).passed()))
                  .medians(0, 1)
                  .get(""));
      double floor = requireNonNull(times.get("alone"));
      double pooled = requireNonNull(times.get("pooled"));
      System.out.printf(
          Locale.ROOT,
          "| %,d | %,.0f | %,.0f | %.2f | %,.0f | %.2f |%n",
          rows,
          floor,
          pooled,
          pooled / floor,
          unpooledTime,
          unpooledTime / floor);
    }
  }

  /** Ten checks that share one scan. */
  private static Suite suite(String table) {
    return Expectations.table(table)
        .expect(
            rowCount().atLeast(1),
            column("order_id").notNull(),
            column("customer_id").notNull(),
            column("created_at").notNull(),
            column("status").in("pending", "paid", "shipped", "refunded"),
            column("total_amount").between(0, 100_000),
            column("quantity").between(1, 100),
            column("email").lengthAtMost(64),
            column("country").matches("^[A-Z]{2}$"),
            everyRow("shipped_at >= created_at"));
  }

  private static void require(boolean isExpected) {
    if (!isExpected) {
      throw new IllegalStateException("a timed run gave the wrong answer");
    }
  }
}
