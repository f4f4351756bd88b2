package dev.assay.integration.trino;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.monitor.Drift;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds each kind of check to its plan, by the engine's own statistics on TPC-H's tables. With
 * {@code -Dassay.trino.sizes=tiny,sf0.1} it prints the figures of docs/performance.md, beside those
 * of plain SQL.
 */
@OnTrino
class TrinoPlansTest {
  private static final String SIZES = System.getProperty("assay.trino.sizes", "");

  /** A suite, and a query for each of its checks as one would write it by hand. */
  private record Workload(String name, Suite suite, List<String> byHand) {
    Workload(String name, Suite suite, String... byHand) {
      this(name, suite, List.of(byHand));
    }
  }

  private static final Workload ROW_CHECKS =
      new Workload(
          "8 row checks",
          table("lineitem")
              .expect(
                  column("orderkey").notNull(),
                  column("quantity").between(1, 50),
                  column("discount").between(0, 0.1),
                  column("extendedprice").greaterThan(0),
                  column("returnflag").in("A", "N", "R"),
                  column("shipdate").lessThan(column("receiptdate")),
                  column("shipmode").matches("^[A-Z ]+$"),
                  column("comment").lengthAtMost(44)),
          Stream.of(
                  "orderkey IS NOT NULL",
                  "quantity BETWEEN 1 AND 50",
                  "discount BETWEEN 0 AND 0.1",
                  "extendedprice > 0",
                  "returnflag IN ('A', 'N', 'R')",
                  "shipdate < receiptdate",
                  "regexp_like(shipmode, '^[A-Z ]+$')",
                  "length(comment) <= 44")
              .map("SELECT count_if(NOT (%s)) FROM lineitem"::formatted)
              .toList());

  private static final Workload KEY =
      new Workload(
          "unique",
          table("lineitem").expect(columns("orderkey", "linenumber").unique()),
          "SELECT sum(n) FROM (SELECT count(*) n FROM lineitem GROUP BY orderkey, linenumber) WHERE n > 1");

  private static final Workload REFERENCE =
      new Workload(
          "references",
          table("lineitem").expect(column("orderkey").references("orders", "orderkey")),
          "SELECT count(*) FROM lineitem l WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.orderkey = l.orderkey)");

  private static final Workload GAPS =
      new Workload(
          "noGaps",
          table("lineitem").expect(column("partkey").noGaps()),
          "SELECT count_if(step > 1) FROM (SELECT partkey - lag(partkey) OVER (ORDER BY partkey) step FROM lineitem)");

  private static final Workload ORDER =
      new Workload(
          "increasingAlong",
          query("SELECT orderkey, orderkey * 2 AS doubled FROM orders")
              .expect(column("doubled").increasingAlong("orderkey")),
          "SELECT count_if(step <= 0) FROM (SELECT orderkey * 2 - lag(orderkey * 2) OVER (ORDER BY orderkey) step FROM orders)");

  private static final Workload MEDIAN =
      new Workload(
          "median",
          table("lineitem").expect(column("extendedprice").median().between(30_000, 40_000)),
          "SELECT avg(extendedprice) FROM (SELECT extendedprice, row_number() OVER (ORDER BY extendedprice) i,"
              + " count(*) OVER () n FROM lineitem) WHERE i IN ((n + 1) / 2, n / 2 + 1)");

  private static final Workload DRIFT =
      new Workload(
          "Drift",
          table("orders")
              .expect(
                  Drift.of("totalprice")
                      .from(table("orders").where(column("orderstatus").in("F")))
                      .atMost(0.1)),
          "SELECT max(abs(a - f)) FROM (SELECT sum(count(*)) OVER (ORDER BY totalprice) * 1e0 / sum(count(*)) OVER () a,"
              + " sum(count_if(orderstatus = 'F')) OVER (ORDER BY totalprice) * 1e0 / sum(count_if(orderstatus = 'F')) OVER () f"
              + " FROM orders GROUP BY totalprice)");

  private static final long ORDERS = 15_000;
  private static final long LINES = 60_175;

  @Test
  void rowChecksReadTheTableOnceAndExchangeAlmostNothing() throws Exception {
    QueryStatistics plan = measured(ROW_CHECKS);

    assertThat(plan.queries()).isOne();
    assertThat(plan.rowsRead()).isEqualTo(LINES);
    assertThat(plan.bytesExchanged()).isBetween(1L, 10_000L);
  }

  @Test
  void keysArePartitionedOverTheWorkers() throws Exception {
    assertThat(measured(KEY).busiestTask()).isBetween(1L, LINES / 2);
    assertThat(measured(REFERENCE).busiestTask()).isBetween(1L, (LINES + ORDERS) / 2);
  }

  @Test
  void noTaskSortsAWholeSequence() throws Exception {
    assertThat(measured(GAPS).busiestTask()).isBetween(1L, LINES / 2);
    assertThat(measured(ORDER).busiestTask()).isBetween(1L, ORDERS / 2);
    assertThat(byHand(ORDER, "tiny").busiestTask()).as("a plain window").isEqualTo(ORDERS);
  }

  @Test
  void aPercentileExchangesOnlyCounts() throws Exception {
    assertThat(measured(MEDIAN).busiestTask()).isBetween(1L, LINES / 10);
  }

  @Test
  void noTaskRanksAllValuesOfADrift() throws Exception {
    assertThat(measured(DRIFT).busiestTask()).isBetween(1L, ORDERS * 9 / 10);
  }

  @Test
  void theSamplesOfASequenceAreFoundByRangesToo() throws Exception {
    // Of every 32 order keys, TPC-H uses the first 8.
    Suite gaps = table("orders").expect(column("orderkey").noGaps());
    QueryStatistics plan =
        QueryStatistics.of(
            "tiny",
            source -> {
              ExpectationResult result = Validator.on(source).validate(gaps).results().get(0);
              assertThat(result.failingRows()).hasValue(ORDERS / 8);
              assertThat(result.samples()).hasSize(5);
            });

    assertThat(plan.busiestTask()).isBetween(1L, ORDERS / 2);
  }

  private static QueryStatistics measured(Workload workload) throws Exception {
    for (String size : SIZES.isEmpty() ? new String[0] : SIZES.split(",", -1)) {
      System.out.printf(
          "%s on %s%n  Assay    %s%n  by hand  %s%n",
          workload.name(), size, byAssay(workload, size), byHand(workload, size));
    }
    return byAssay(workload, "tiny");
  }

  private static QueryStatistics byAssay(Workload workload, String size) throws Exception {
    return QueryStatistics.of(
        size, source -> Validator.on(source).validate(workload.suite()).throwIfFailed());
  }

  private static QueryStatistics byHand(Workload workload, String size) throws Exception {
    return QueryStatistics.of(
        size,
        source -> {
          try (Connection connection = source.getConnection()) {
            for (String query : workload.byHand()) {
              assertThat(new JdbcStatements(connection).rows(query, row -> true)).hasSize(1);
            }
          } catch (SQLException failure) {
            throw new IllegalStateException(failure);
          }
        });
  }
}
