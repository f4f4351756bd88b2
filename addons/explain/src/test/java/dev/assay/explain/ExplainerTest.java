package dev.assay.explain;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Check;
import dev.assay.Explanation;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.support.Engine;
import dev.assay.support.Fixtures;
import dev.assay.support.OnEveryEngine;
import dev.assay.support.TestDatabase;
import dev.assay.text.Text;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExplainerTest {
  private static final Check PAID = column("total").atLeast(0).check();

  @OnEveryEngine
  void givesTheTaxisKnownAnswers(Engine engine) {
    try (TestDatabase database = engine.create()) {
      Fixtures.loadTaxi(database);
      Check addsUp =
          column("total_amount")
              .sumOfPresent(
                  columns(
                      "fare_amount",
                      "extra",
                      "mta_tax",
                      "tip_amount",
                      "tolls_amount",
                      "improvement_surcharge",
                      "congestion_surcharge"),
                  0.01)
              .check();

      Explanation totals = explain(database, table("taxi.trips_next").expect(addsUp));
      Explanation surcharges =
          explain(database, table("taxi.trips").expect(column("congestion_surcharge").notNull()));
      Explanation passengers =
          explain(
              database, table("taxi.trips_next").expect(column("passenger_count").between(1, 6)));

      assertThat(totals.lines().get(0))
          .isEqualTo(
              "likely cause: vendor_id = 1 and congestion_surcharge = 2.50 (3,308 of 3,333 bad rows, and 0 of 6,667 good ones)");
      assertThat(surcharges.causes())
          .singleElement()
          .satisfies(
              cause -> assertThat(cause.condition()).endsWith("_datetime before 2019-01-21"));
      assertThat(passengers.lines())
          .startsWith(
              "no cause: nothing stands out in the other columns",
              "commonest: passenger_count=0 in 1,579 rows");
    }
  }

  @OnEveryEngine
  void explainsRowAndSetChecksAndKeepsSensitiveColumnsOut(Engine engine) {
    try (TestDatabase database = orders(engine)) {
      Suite orders = table("orders");
      Explanation.Cause shop = new Explanation.Cause("shop = 'it's'", List.of("shop"), 40, 0);

      assertThat(explain(database, orders.expect(PAID)).lines())
          .containsExactly(
              "likely cause: shop = 'it's' (40 of 40 bad rows, and 0 of 360 good ones)",
              "commonest: total=-5 in 40 rows",
              "seen: placed from 2026-01-01 to 2026-01-17 06:00");
      assertThat(explain(database, orders.expect(column("code").unique())).causes())
          .containsExactly(shop);
      assertThat(
              explain(database, orders.expect(column("code").references("orders", "id"))).causes())
          .containsExactly(shop);
      assertThat(
              explain(database, orders.expect(columns("total").each(total -> total.atLeast(0))))
                  .causes())
          .containsExactly(shop);
      assertThat(
              explain(database, orders.sensitive("shop", "total", "placed", "code").expect(PAID))
                  .lines())
          .containsExactly("no cause: nothing stands out in the other columns");
    }
  }

  @Test
  void aConditionOnTheCheckedColumnsAloneIsNoCause() {
    try (TestDatabase database = orders(Engine.H2)) {
      Suite orders = table("orders").sensitive("shop", "code");

      assertThat(explain(database, orders.expect(PAID)).causes()).isEmpty();
      assertThat(explain(database, orders.expect(everyRow("total >= 0 AND id >= 0"))).causes())
          .isEmpty();
    }
  }

  @Test
  void valuesGoOnlyWhereSamplesGo() {
    try (TestDatabase database = orders(Engine.H2)) {
      Validator validator = Validator.on(database.dataSource());
      Suite suite = table("orders").expect(PAID, rowCount().atMost(1));
      ValidationReport plain = validator.validate(suite);

      ValidationReport report = Explainer.using(validator).explain(suite, plain);
      ValidationReport withoutSamples =
          Explainer.using(validator.withSamples(0)).explain(suite, plain);

      assertThat(report.toString()).contains("likely cause: shop = 'it's'");
      assertThat(report.summary()).contains("a condition on shop (40 of 40").doesNotContain("it's");
      assertThat(report.results().get(1).explanation()).isEmpty();
      assertThat(withoutSamples.results()).isEqualTo(plain.results());
      assertThat(withoutSamples.suites().get(0).notes())
          .containsExactly(
              "Could not explain total at least 0: it takes cell values, and samples are turned off");
    }
  }

  @OnEveryEngine
  void countsAreExactWhereTheSearchIsOnASample(Engine engine) {
    try (TestDatabase database = orders(engine)) {
      database.execute(
          "CREATE TABLE big AS SELECT a.shop, b.id, CASE WHEN b.id < 50 AND a.total > 0 THEN -1 ELSE 1 END AS total FROM orders a CROSS JOIN orders b WHERE b.id < 75");

      Explanation found = explain(database, table("big").expect(PAID));

      assertThat(found.badRows()).isEqualTo(18_000);
      assertThat(found.goodRows()).isEqualTo(12_000);
      assertThat(found.causes())
          .containsExactly(
              new Explanation.Cause(
                  "id at most 49 and shop = 'web'", List.of("id", "shop"), 18_000, 0));
      assertThat(found.lines()).contains("commonest: total=-1 in 18,000 rows");
    }
  }

  @Test
  void aFewRepeatedKeysInALargeTableAreAllFound() {
    for (Engine engine : List.of(Engine.POSTGRES, Engine.DUCKDB)) {
      try (TestDatabase database = engine.create()) {
        database.execute(
            "CREATE TABLE big AS SELECT CASE WHEN i <= 60 THEN MOD(i, 2) ELSE i END AS id, i <= 60 AS retried FROM generate_series(1, 200000) AS s (i)",
            "ANALYZE big");

        assertThat(explain(database, table("big").expect(column("id").unique())).lines())
            .containsExactly(
                "likely cause: retried = true (60 of 60 bad rows, and 0 of 199,940 good ones)",
                "commonest: id=0 in 30 rows",
                "commonest: id=1 in 30 rows");
      }
    }
  }

  static Explanation explain(TestDatabase database, Suite suite) {
    Validator validator = Validator.on(database.dataSource());
    ValidationReport report = Explainer.using(validator).explain(suite, validator.validate(suite));
    assertThat(report.results().get(0).explanation()).as(report.toString()).isPresent();
    return report.results().get(0).explanation().orElseThrow();
  }

  /** An order an hour. Every tenth is from one shop, with a wrong total and code. */
  private static TestDatabase orders(Engine engine) {
    TestDatabase database = engine.create();
    database.execute(
        "CREATE TABLE orders (id int, shop varchar(8), total int, code int, placed timestamp with time zone)",
        IntStream.range(0, 400)
            .mapToObj(
                id ->
                    "(%s, %s, TIMESTAMP WITH TIME ZONE '%s:00+00:00')"
                        .formatted(
                            id,
                            id % 10 == 0 ? "'it''s', -5, -1" : "'web', 7, " + id,
                            LocalDateTime.of(2026, 1, 1, 0, 0)
                                .plusHours(id)
                                .toString()
                                .replace('T', ' ')))
            .collect(Collectors.joining(", ", "INSERT INTO orders VALUES ", "")));
    return database;
  }

  @OnEveryEngine
  void aCauseShowsNoValueThatLooksPersonalWhateverItsColumnIsCalled(Engine engine) {
    List<List<String>> cases =
        List.of(
            List.of("user_id", "varchar(40)", "'ann@example.org'", "'bo@example.org'", Text.MASK),
            List.of("origin", "varchar(40)", "'+47 912 34 567'", "'web'", Text.MASK),
            List.of("origin", "varchar(40)", "'4791234567'", "'web'", Text.MASK),
            List.of("origin", "bigint", "4791234567", "4791234568", Text.MASK),
            List.of("payer", "varchar(40)", "'Ann Lee'", "'Bo Berg'", Text.MASK),
            List.of("user_id", "varchar(40)", "'annlee'", "'boberg'", Text.MASK),
            List.of("noted", "int", "7", "8", Text.MASK),
            List.of("user_id", "varchar(40)", "'u-17'", "'u-18'", "'u-17'"),
            List.of("channel", "varchar(40)", "'Paid Search'", "'Direct Mail'", "'Paid Search'"));
    try (TestDatabase database = engine.create()) {
      for (List<String> each : cases) {
        String name = each.get(0);
        database.execute(
            "DROP TABLE IF EXISTS t",
            "CREATE TABLE t (total int, %s %s)".formatted(name, each.get(1)),
            "INSERT INTO t VALUES "
                + IntStream.range(0, 60)
                    .mapToObj(
                        i -> i < 20 ? "(-1, " + each.get(2) + ")" : "(1, " + each.get(3) + ")")
                    .collect(Collectors.joining(", ")));
        if (name.equals("noted")) {
          database.execute("COMMENT ON COLUMN t.noted IS 'PII'");
        }

        assertThat(explain(database, table("t").expect(PAID)).causes())
            .as(each.toString())
            .map(Explanation.Cause::condition)
            .containsExactly(name + " = " + each.get(4));
      }
    }
  }
}
