package dev.assay.benchmarks.reconcile;

import static dev.assay.Expectations.table;
import static dev.assay.reconcile.Comparisons.sameRowsBy;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.assay.ExpectationResult;
import dev.assay.Validator;
import dev.assay.benchmarks.Race;
import dev.assay.reconcile.Reconciler;
import dev.assay.reconcile.Reconciliation;
import dev.assay.support.PostgresServer;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Diffs two copies of a table that differ in ten rows, on a throwaway PostgreSQL. In two databases
 * it races reading both copies into the JVM, and in one a FULL JOIN. The argument is the number of
 * rows.
 */
public final class ReconcileBenchmark {
  private static final String ORDERS =
      """
      CREATE UNLOGGED TABLE %s AS
      SELECT (i * 7919) %% 2147483647 AS order_id, 1 + (i * 31) %% 100000 AS customer_id,
        (ARRAY['pending', 'paid', 'shipped', 'refunded'])[1 + i %% 4]::varchar(16) AS status,
        ((i * 37) %% 5000000 * 0.01)::numeric(12, 2) AS total_amount,
        ('user' || i %% 400000 || '@example.org')::varchar(64) AS email,
        timestamp '2026-01-01' + (i %% 2592000) * interval '1 second' AS created_at
      FROM generate_series(1, %d::bigint) i""";
  private static final int COLUMNS = 6;

  private static final String DAMAGE =
      """
      DELETE FROM copied WHERE order_id IN (7919, 79190, 791900);
      INSERT INTO copied (order_id) VALUES (-1), (-2), (-3);
      UPDATE copied SET total_amount = total_amount + 0.01
      WHERE order_id IN (15838, 23757, 31676, 39595)""";

  /** Unlike Assay, it does not notice a key that both tables repeat. */
  private static final String FULL_JOIN =
      """
      SELECT * FROM orders s FULL JOIN copied t ON s.order_id = t.order_id
      WHERE s.order_id IS NULL OR t.order_id IS NULL
        OR (s.customer_id, s.status, s.total_amount, s.email, s.created_at) IS DISTINCT FROM
           (t.customer_id, t.status, t.total_amount, t.email, t.created_at)""";

  private static final String REPEATED_KEYS =
      "SELECT COUNT(*) - COUNT(DISTINCT order_id) FROM orders";

  private static final long DIFFERENCES = 10;
  private static final int ROUNDS = 3;

  private ReconcileBenchmark() {}

  public static void main(String[] arguments) throws SQLException {
    long rows = arguments.length == 0 ? 5_000_000 : Long.parseLong(arguments[0]);
    try (PostgresServer server = PostgresServer.start();
        TestDatabase source = server.createDatabase();
        TestDatabase target = server.createDatabase()) {
      source.execute(ORDERS.formatted("orders", rows), "VACUUM ANALYZE orders");
      Stream.of(source, target)
          .parallel()
          .forEach(
              database ->
                  database.execute(
                      ORDERS.formatted("copied", rows), DAMAGE, "VACUUM ANALYZE copied"));
      System.out.printf(
          Locale.ROOT, "%,d rows, heap %d MB%n", rows, Runtime.getRuntime().maxMemory() >> 20);

      RowCounter counter = new RowCounter();
      Validator first = Validator.on(counter.watch(source.dataSource()));
      Validator second = Validator.on(counter.watch(target.dataSource()));
      race(
          "two databases",
          Reconciler.between(first, second),
          new Race().add("reading both copies", () -> readBoth(source, target)));
      long moved = counter.take() / ROUNDS;
      System.out.printf(
          Locale.ROOT,
          "  moved %,d rows to the JVM, %.2f%% of one copy%n",
          moved,
          100.0 * moved / rows);
      Race.Way join = () -> expectAll(source.rows(FULL_JOIN).size());
      race(
          "one database, no declared key",
          Reconciler.on(first),
          new Race()
              .add("a FULL JOIN", join)
              .add(
                  "a FULL JOIN and a search for repeated keys",
                  () -> expectAll(source.rows(FULL_JOIN).size() + source.count(REPEATED_KEYS))));
      source.execute(
          "ALTER TABLE orders ADD PRIMARY KEY (order_id)",
          "ALTER TABLE copied ADD PRIMARY KEY (order_id)");
      race("one database, primary keys", Reconciler.on(first), new Race().add("a FULL JOIN", join));
    }
  }

  private static void race(String title, Reconciler reconciler, Race byHand) throws SQLException {
    Map<String, Double> millis = byHand.add("Assay", () -> diff(reconciler)).medians(0, ROUNDS);
    double assay = requireNonNull(millis.remove("Assay"));
    System.out.printf(Locale.ROOT, "%s: %,.0f ms%n", title, assay);
    millis.forEach(
        (way, time) ->
            System.out.printf(
                Locale.ROOT, "  %.2f times as long as %s (%,.0f ms)%n", assay / time, way, time));
  }

  private static void diff(Reconciler reconciler) {
    ExpectationResult result =
        reconciler
            .reconcile(
                Reconciliation.of(table("orders"), table("copied")).expect(sameRowsBy("order_id")))
            .results()
            .get(0);
    if (result.samples().isEmpty()) {
      throw new IllegalStateException("no samples: " + result.message());
    }
    expectAll(result.failingRows().orElse(0));
  }

  /** A merge of two streams in the key's order, as one would write it by hand. */
  private static void readBoth(TestDatabase source, TestDatabase target) throws SQLException {
    try (Connection first = source.connect();
        Connection second = target.connect()) {
      // Both databases sort at the same time.
      CompletableFuture<ResultSet> sorting = supplyAsync(() -> sorted(second, "copied"));
      ResultSet left = sorted(first, "orders");
      ResultSet right = sorting.join();
      boolean inLeft = left.next();
      boolean inRight = right.next();
      long differences = 0;
      while (inLeft || inRight) {
        int order = !inLeft ? 1 : !inRight ? -1 : Long.compare(left.getLong(1), right.getLong(1));
        differences += order == 0 && equal(left, right) ? 0 : 1;
        inLeft = order <= 0 ? left.next() : inLeft;
        inRight = order >= 0 ? right.next() : inRight;
      }
      expectAll(differences);
    }
  }

  private static ResultSet sorted(Connection connection, String table) {
    try {
      connection.setAutoCommit(false);
      Statement statement = connection.createStatement();
      statement.setFetchSize(10_000);
      return statement.executeQuery("SELECT * FROM " + table + " ORDER BY order_id");
    } catch (SQLException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private static boolean equal(ResultSet left, ResultSet right) throws SQLException {
    for (int column = 1; column <= COLUMNS; column++) {
      if (!Objects.equals(left.getString(column), right.getString(column))) {
        return false;
      }
    }
    return true;
  }

  private static void expectAll(long found) {
    if (found != DIFFERENCES) {
      throw new IllegalStateException("found " + found + " differences of " + DIFFERENCES);
    }
  }
}
