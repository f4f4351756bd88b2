package dev.assay.integration.trino;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.noRows;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.table;
import static dev.assay.support.OnStandIn.answers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The values on which Trino's own operators would give another answer than a check means. */
class TrinoTypesTest extends InTrinoSchema {
  private static Suite values(String columns, String rows) {
    return query("SELECT * FROM (VALUES " + rows + ") AS t (" + columns + ")");
  }

  @Test
  void nanFindsItsParent() {
    Suite parents = values("id", "nan(), 0e0");

    assertThat(
            answers(values("v", "nan(), -0e0, 1e0").expect(column("v").references(parents, "id"))))
        .containsExactly("FAILED 1");
  }

  @Test
  void anIntegerIsNotRoundedToFindItsParent() {
    assertThat(
            answers(
                values("v", "16777216, 16777217")
                    .expect(column("v").references(values("id", "REAL '16777216'"), "id"))))
        .containsExactly("FAILED 1");
  }

  @Test
  void aTypeGoesByAnyOfItsNames() {
    schema.execute(
        "CREATE TABLE typed (v integer, w decimal(10, 2), t timestamp(3) with time zone)");

    assertThat(
            answers(
                table("typed")
                    .expect(
                        column("V").hasType("INT4"),
                        column("w").hasType("numeric(10, 2)"),
                        column("t").hasType("timestamptz(3)"),
                        column("w").hasType("decimal(10)"),
                        column("v").declaredNotNull())))
        .containsExactly("PASSED", "PASSED", "PASSED", "FAILED", "FAILED");
  }

  @Test
  void aQuerysColumnNeedsNoLabel() {
    assertThat(
            schema
                .validator()
                .validate(table("tpch.tiny.region").expect(noRows("SELECT 1 + 1, 2 AS a, 3 AS a")))
                .results()
                .get(0)
                .samples())
        .map(Object::toString)
        .containsExactly("_col0=2");
  }

  @Test
  void onlyBlanksArePadding() {
    Suite text =
        values("c, v", "(CAST('a' || chr(9) AS char(4)), 'a'), (CAST('b' AS char(4)), 'b ')");

    assertThat(
            answers(
                text.expect(
                    column("c").lengthAtMost(1),
                    column("c").equalTo(column("v")),
                    column("v").references(text, "c"))))
        .containsExactly("FAILED 1", "FAILED 2", "FAILED 2");
  }

  @Test
  void noTimestampIsRounded() {
    assertThat(
            answers(
                values(
                        "a, b, z",
                        "(TIMESTAMP '2026-01-01 00:00:00', TIMESTAMP '2026-01-01 00:00:01', TIMESTAMP '2026-01-01 23:59:59.999999999 UTC'),"
                            + " (NULL, NULL, TIMESTAMP '2026-01-03 00:00:00 UTC')")
                    .expect(
                        column("a").within(Duration.ofMillis(600), column("b")),
                        column("z").noGaps(),
                        column("z").atLeast(Instant.parse("2026-01-02T00:00:00Z")))))
        .containsExactly("FAILED 1", "FAILED 1", "FAILED 1");
  }

  @Test
  void anHourThatTheClocksRepeatKeepsItsInstant() {
    Instant later = Instant.parse("2025-11-02T06:30:00Z");
    Suite zoned =
        values("v", "TIMESTAMP '2025-11-02 06:30:00 UTC' AT TIME ZONE 'America/New_York'");

    List<ExpectationResult> results =
        schema
            .validator()
            .validate(zoned.expect(column("v").max().lessThan(later), column("v").lessThan(later)))
            .results();

    assertThat(results).map(ExpectationResult::status).containsOnly(Status.FAILED);
    assertThat(results.get(1).samples().get(0).values()).containsEntry("v", later);
  }

  @Test
  void decimalsAreExactOrAnError() {
    String most = "9".repeat(38);
    Suite wide =
        values(
            "big, one, small",
            "(DECIMAL '%1$s', CAST(1 AS decimal(38, 0)), CAST(DECIMAL '1.000000000000000000000000000001' AS decimal(38, 30))), (DECIMAL '%1$s', NULL, NULL)"
                .formatted(most));

    assertThat(
            answers(
                wide.expect(
                    column("big").lessThan(new BigDecimal(most)),
                    column("big").atMost(new BigDecimal("1e50")),
                    column("big").sum().atLeast(0),
                    column("one").equalTo(column("small")),
                    column("one").sumOf(columns("small"), 0),
                    column("small").decimalPlacesAtMost(29),
                    column("small").references(values("id", "CAST(1 AS decimal(38, 0))"), "id"))))
        .containsExactly(
            "FAILED 2", "PASSED 0", "ERROR", "FAILED 1", "FAILED 1", "FAILED 1", "FAILED 1");
  }

  @Test
  void rowsArraysAndMapsAreReadByTheirTypes() {
    schema.execute(
        "CREATE TABLE address (city varchar, address row(City varchar, since timestamp(3) with time zone),"
            + " tags array(integer), same array(integer), prices map(varchar, decimal(4, 2)))",
        "INSERT INTO address VALUES ('Oslo', ROW('Rome', TIMESTAMP '2026-01-01 00:00:00 UTC'), ARRAY[1, NULL], ARRAY[1, 2], MAP(ARRAY['a'], ARRAY[1.5])),"
            + " ('Oslo', NULL, ARRAY[1, NULL], ARRAY[1, NULL], MAP(ARRAY['b'], ARRAY[-1.5]))");

    ValidationReport report =
        schema
            .validator()
            .validate(
                table("address")
                    .expect(
                        column("address").path("city").in("Oslo"),
                        column("address").path("town").notNull(),
                        column("tags").elements().notNull(),
                        column("tags").size().atMost(2),
                        column("tags").unique(),
                        column("tags").equalTo(column("same")),
                        column("prices").values().atLeast(0),
                        column("prices").keys().in("a"),
                        column("prices").path("a").notNull(),
                        column("tags").hasType("integer[]")));

    assertThat(report.results())
        .map(result -> result.status() + " " + result.failingRows().orElse(0))
        .containsExactly(
            "FAILED 1",
            "ERROR 0",
            "FAILED 2",
            "PASSED 0",
            "FAILED 2",
            "FAILED 1",
            "FAILED 1",
            "FAILED 1",
            "FAILED 1",
            "PASSED 0");
    assertThat(report.results().get(0).samples().toString()).contains("Rome", "2026-01-01");
  }

  @Test
  void aPercentileIsExactWhereTrinosOwnIsAnEstimate() {
    List<Double> sorted =
        schema.ask("SELECT totalprice FROM tpch.tiny.orders ORDER BY 1").stream()
            .map(Double::valueOf)
            .toList();
    double median = (sorted.get(7_499) + sorted.get(7_500)) / 2;
    Suite orders = query("SELECT totalprice, 1 AS everything FROM tpch.tiny.orders");

    assertThat(
            answers(
                orders.expect(
                    column("totalprice").median().closeTo(median, 1e-6),
                    column("totalprice").median().closeTo(median, 1e-6).per("everything"),
                    column("totalprice").percentile(1).equalTo(sorted.get(14_999)))))
        .containsOnly("PASSED");
  }
}
