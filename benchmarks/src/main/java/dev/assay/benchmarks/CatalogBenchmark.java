package dev.assay.benchmarks;

import static dev.assay.Expectations.column;
import static java.util.stream.Collectors.joining;

import dev.assay.Expectations;
import dev.assay.Validator;
import dev.assay.support.Engine;
import dev.assay.support.PostgresServer;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times one check on a table of one row, beside no other table and beside 20,000, on each engine
 * that runs here.
 */
public final class CatalogBenchmark {
  private static final int OTHERS = 20_000;
  private static final int A_TRANSACTION = 500;

  private CatalogBenchmark() {}

  public static void main(String[] arguments) throws SQLException {
    System.out.println(
        "| engine | name | alone, ms | beside 20,000 | times the time |\n|---|---|--:|--:|--:|");
    try (PostgresServer server = PostgresServer.start("fsync=off")) {
      race("PostgreSQL", server::createDatabase);
    }
    race("DuckDB", Engine.DUCKDB::create);
    race("H2", Engine.H2::create);
  }

  private static void race(String engine, Supplier<TestDatabase> databases) throws SQLException {
    try (TestDatabase small = databases.get();
        TestDatabase large = databases.get();
        Connection alone = small.connect();
        Connection beside = large.connect()) {
      Stream.of(small, large)
          .forEach(each -> each.execute("CREATE TABLE orders AS SELECT 1 AS id"));
      for (int first = 0; first < OTHERS; first += A_TRANSACTION) {
        large.execute(
            IntStream.range(first, first + A_TRANSACTION)
                .mapToObj(i -> "CREATE TABLE t" + i + " (id int);")
                .collect(joining()));
      }
      for (String name : List.of("orders", "Orders", "ordres")) {
        List<Double> times =
            List.copyOf(
                new Race()
                    .add("alone", () -> run(alone, name))
                    .add("beside", () -> run(beside, name))
                    .medians(5, 15)
                    .values());
        System.out.printf(
            Locale.ROOT,
            "| %s | %s | %.2f | %.2f | %.1f |%n",
            engine,
            name,
            times.get(0),
            times.get(1),
            times.get(1) / times.get(0));
      }
    }
  }

  private static void run(Connection connection, String table) {
    boolean passed =
        Validator.on(connection)
            .validate(Expectations.table(table).expect(column("id").notNull()))
            .passed();
    if (passed != table.equalsIgnoreCase("orders")) {
      throw new IllegalStateException("a timed run gave the wrong answer for " + table);
    }
  }
}
