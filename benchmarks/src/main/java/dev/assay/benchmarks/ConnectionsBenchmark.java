package dev.assay.benchmarks;

import dev.assay.ExpectationResult;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.support.PostgresServer;
import dev.assay.support.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/**
 * Times the orders suite on one connection and on two, with and without PostgreSQL's parallel
 * workers, and fails if the answers differ. The argument is the number of rows.
 */
public final class ConnectionsBenchmark {
  private ConnectionsBenchmark() {}

  public static void main(String[] arguments) throws SQLException {
    long rows = arguments.length == 0 ? 1_000_000 : Long.parseLong(arguments[0]);
    try (PostgresServer server = PostgresServer.start();
        TestDatabase database = server.createDatabase()) {
      database.execute(Orders.create("orders", rows, false), "VACUUM ANALYZE", "CHECKPOINT");
      Validator one = Validator.on(database.dataSource()).withClock(Contest.CLOCK).withSamples(0);
      Suite suite = Orders.workload("orders").suite();
      List<ExpectationResult> expected = one.validate(suite).results();
      System.out.println(
          "| workers for each statement | one connection, ms | two | times faster |");
      System.out.println("|--:|--:|--:|--:|");
      for (int workers : List.of(2, 0)) {
        database.execute(
            "ALTER ROLE CURRENT_USER SET max_parallel_workers_per_gather = " + workers);
        Race race =
            new Race()
                .add("one", () -> require(one, suite, expected))
                .add("two", () -> require(one.withConnectionsPerSuite(2), suite, expected));
        List<Double> times = List.copyOf(race.medians(0, 5).values());
        System.out.printf(
            Locale.ROOT,
            "| %d | %,.0f | %,.0f | %.2f |%n",
            workers,
            times.get(0),
            times.get(1),
            times.get(0) / times.get(1));
      }
    }
  }

  private static void require(Validator validator, Suite suite, List<ExpectationResult> expected) {
    if (!validator.validate(suite).results().equals(expected)) {
      throw new IllegalStateException("a timed run gave other answers");
    }
  }
}
