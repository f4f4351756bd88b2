package dev.assay;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.percent;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.rule.Dimension;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the fluent calls build, as a user reads it back. */
class FluentCallsTest {
  private static final Column V = column("v");

  @Test
  void aCheckPrintsItsPolicy() {
    assertThat(V.notNull().tolerating(percent(2.5)).warningAbove(rows(1)).asWarning())
        .hasToString("v not null, tolerating 2.5%, warning above 1 row, as a warning");
    assertThat(V.notNull().when("a > 0").per("shop").perDay("at"))
        .hasToString("v not null when a > 0 per shop and day of at");
    assertThat(V.notNull().perDay("at").segments())
        .containsExactly(new Segment("at", Segment.Grain.DAY));
  }

  @Test
  void aGivenNameOutlastsLaterLabels() {
    assertThat(V.notNull().named("has a value").tagged("core").name()).isEqualTo("has a value");
  }

  @Test
  void aCancellationStaysCancelled() {
    Cancellation cancellation = new Cancellation();
    assertThat(cancellation.isCancelled()).isFalse();

    cancellation.cancel();

    assertThat(cancellation.isCancelled()).isTrue();
  }

  @Test
  void aNameSaysAllThatTheCheckWasGiven() {
    assertThat(
            List.<SingleExpectation>of(
                V.notInIgnoringCase("a"),
                V.notOlderThan(Duration.ofHours(2)),
                V.distributedAs(Map.of("a", 2), 0.1),
                V.sumOf(columns("a", "b"), 0),
                V.sumOf(columns("a", "b"), 0.5),
                V.references(table("p").where("live"), "id"),
                Expectations.hasColumnsInOrder("a", "b")))
        .map(Object::toString)
        .containsExactly(
            "v not in (a) ignoring case",
            "v not older than 2h",
            "v distributed as (a: 2) within 0.1",
            "v is the sum of (a, b)",
            "v is the sum of (a, b) within 0.5",
            "v references p (id) where live",
            "has columns in order (a, b)");
    assertThat(Expectations.scalar("SELECT 1").equalTo(1).id()).startsWith("scalar-");
    assertThat(V.lengthAtMost(3).check().id()).isNotEqualTo(V.lengthAtMost(4).check().id());
  }

  @Test
  void partsOfChecksPrintTheirNames() {
    assertThat(
            List.of(
                V,
                columns("a", "b"),
                V.sum(),
                V.notNull().unique(),
                V.unique(),
                everyRow("a"),
                Expectations.warn(V.unique())))
        .map(Object::toString)
        .containsExactly(
            "v",
            "(a, b)",
            "v sum",
            "[v not null, v unique]",
            "v unique",
            "a",
            "[v unique, as a warning]");
  }

  @Test
  void equalChecksAreOneKey() {
    Map<Expectation, String> names =
        Map.of(
            V.notNull(),
            "a",
            V.unique(),
            "b",
            V.notNull().unique(),
            "c",
            rowCount().atMost(1),
            "d");

    assertThat(names.get(V.notNull().check())).isEqualTo("a");
    assertThat(names.get(V.notNull().unique())).isEqualTo("c");
    assertThat(V.notNull().unique()).isNotEqualTo(V.unique().notNull()).isNotEqualTo("v");
    assertThat(V.notNull()).isNotEqualTo(V.isNull());
    assertThat(everyRow("a"))
        .isEqualTo(everyRow("a"))
        .isNotEqualTo(everyRow("b"))
        .hasSameHashCodeAs(everyRow("a").check());
  }

  @Test
  void anEnumStandsForItsConstants() {
    assertThat(V.in(DayOfWeek.class)).isEqualTo(V.in(List.of(DayOfWeek.values())));
    assertThat(V.notIn(DayOfWeek.class)).isEqualTo(V.notIn(List.of(DayOfWeek.values())));
  }

  @Test
  void aSuiteKeepsItsSettingsThroughEachCall() {
    Suite suite =
        query("SELECT 1;")
            .countingBadRows()
            .mayBeEmpty()
            .identifiedBy("id")
            .sensitive("v")
            .expect(V.notNull().tagged("core"), V.unique());

    assertThat(suite.name()).isEqualTo("query");
    assertThat(suite.named("ones").name()).isEqualTo("ones");
    assertThat(suite.only("core").checks()).map(Check::name).containsExactly("v not null");
    assertThat(suite.withoutChecks())
        .returns(List.of(), Suite::checks)
        .returns(true, Suite::countsBadRows)
        .returns(true, Suite::allowsEmpty)
        .returns(List.of("id"), Suite::identifiers)
        .returns(List.of("v"), Suite::sensitiveColumns);
    assertThat(table("s", "t"))
        .returns("s.t", Suite::name)
        .returns(false, Suite::countsBadRows)
        .returns(false, Suite::allowsEmpty);
  }

  @Test
  void eachKindOfCheckHasADimension() {
    Column w = column("w");
    Map<Dimension, List<SingleExpectation>> kinds =
        Map.of(
            Dimension.COMPLETENESS,
            List.of(
                V.notNull(),
                V.containsAll(1),
                V.noGaps(),
                V.nullShare().atMost(0),
                rowCount().atLeast(1)),
            Dimension.UNIQUENESS,
            List.of(
                V.unique(),
                V.primaryKey(),
                V.repeatedKeys().atMost(0),
                V.distinctCount().atLeast(1),
                Expectations.noDuplicateRows()),
            Dimension.VALIDITY,
            List.of(V.in(1), V.isNull(), Expectations.anyOf(V.in(1), V.in(2))),
            Dimension.TIMELINESS,
            List.of(V.freshWithin(Duration.ZERO), V.notInFuture()),
            Dimension.CONSISTENCY,
            List.of(
                V.within(Duration.ZERO, w),
                V.sumOf(columns("w"), 0),
                V.atMost(w),
                V.determines("w"),
                Expectations.allOf(V.notNull(), V.in(1)),
                V.increasingAlong("w"),
                V.references("p", "id"),
                everyRow("a"),
                Expectations.noRows("SELECT 1"),
                Expectations.noOverlaps("a", "b")),
            Dimension.ACCURACY,
            List.of(
                V.distributedAs(Map.of(1, 1), 0),
                V.sum().atLeast(0),
                V.notNull().measuring(Dimension.ACCURACY)));

    kinds.forEach(
        (dimension, checks) ->
            assertThat(checks).map(each -> each.check().dimension()).containsOnly(dimension));
  }
}
