package dev.assay;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.percent;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CheckIdentityTest {
  private static final Column V = column("v");

  /** History is stored under these. Each is the start of the SHA-256 of the text above it. */
  @Test
  void idsNeverChange() {
    // [[7:notNull,[1:v],[]],[],[]]
    assertThat(V.notNull().check().id()).isEqualTo("notNull-2761f78eb3573e0c");
    // [[7:between,[1:v],[0,1.5]],[],[]]
    assertThat(V.between(0, 1.5).check().id()).isEqualTo("between-9a99b30f222f84da");
    // [[2:in,[1:v],[[1:a,1:b]]],[],[]]
    assertThat(V.in("b", "a").check().id()).isEqualTo("in-bd6a80be203578f4");
    // [[11:freshWithin,[1:v],[PT24H]],[],[]]
    assertThat(V.freshWithin(Duration.ofDays(1)).check().id())
        .isEqualTo("freshWithin-a46128fcb2314a41");
    // [[6:unique,[1:a,1:b],[]],[[7:notNull,[1:v],[]]],[]]
    assertThat(columns("a", "b").unique().when(V.notNull()).id())
        .isEqualTo("unique-cf8483196c81cbf1");
  }

  @Test
  void retuningKeepsTheIdButNotEquality() {
    Check check = V.notNull().check();

    assertThat(
            List.of(
                check.asWarning(),
                check.withTolerance(percent(1)),
                check.withWarningThreshold(rows(1)),
                check.named("has a value"),
                check.tagged("core")))
        .doesNotContain(check)
        .map(Check::id)
        .containsOnly(check.id());
  }

  @Test
  void oneMeaningHasOneIdHoweverItIsWritten() {
    assertOneId(V.in("a", "b"), V.in("b", "a", "b"));
    assertOneId(V.in(Set.of("a", "b")), V.in(List.of("a", "b")));
    assertOneId(V.in(DayOfWeek.MONDAY), V.in("MONDAY"));
    assertOneId(V.atLeast(100), V.atLeast(new BigDecimal("1.00E+2")));
    assertOneId(V.atLeast(0.7f), V.atLeast(0.7));
    assertOneId(V.atLeast(Instant.EPOCH), V.atLeast(Instant.EPOCH.atZone(ZoneId.of("Asia/Tokyo"))));
    assertOneId(V.unique(), columns("v").unique());
  }

  @Test
  void differentMeaningsHaveDifferentIds() {
    assertThat(
            Stream.<SingleExpectation>of(
                V.in(1),
                V.in("1"),
                V.in("a", "b"),
                V.in("a,b"),
                V.in("a, b"),
                V.atLeast(1),
                V.atMost(1),
                column("w").atLeast(1),
                V.atLeast(1).when(V.notNull()),
                V.atLeast(1).per("w"),
                V.atLeast(1).perDay("w"),
                V.unique(),
                V.uniqueInTable(),
                columns("ab", "c").unique(),
                columns("a", "bc").unique(),
                V.references("a", "id"),
                V.references("b", "id"),
                V.references(table("a").where("id > 0"), "id"),
                rowCount().atLeast(1)))
        .map(check -> check.check().id())
        .doesNotHaveDuplicates();
  }

  @Test
  void aChainIsOneCheckALinkAndLeavesItsStartAlone() {
    ColumnChain.OfRowRule start = V.notNull();

    assertThat(start.unique().atLeast(1).checks())
        .map(Check::name)
        .containsExactly("v not null", "v unique", "v at least 1");
    assertThat(start.checks()).hasSize(1);
  }

  @Test
  void suitesAreImmutableValues() {
    Supplier<Suite> orders =
        () -> table("orders").where(V.atLeast(1)).expect(V.matches("^a"), everyRow("v > 0"));
    Suite suite = orders.get();

    assertThat(
            List.of(
                suite.on("other"),
                suite.mayBeEmpty(),
                suite.sensitive("v"),
                suite.expect(V.unique()),
                suite.where("v < 9")))
        .doesNotContain(suite);
    assertThat(suite).isEqualTo(orders.get()).hasSameHashCodeAs(orders.get());
    assertThat(suite).hasToString("orders where v at least 1\n  v matches ^a\n  v > 0");
  }

  private static void assertOneId(SingleExpectation one, SingleExpectation other) {
    assertThat(one.check().id()).isEqualTo(other.check().id());
  }

  @Test
  void aParentsZoneIsPartOfTheCheck() {
    Suite parent = table("p");

    assertThat(column("id").references(parent.inZone(ZoneId.of("Asia/Tokyo")), "id").check().id())
        .isNotEqualTo(column("id").references(parent, "id").check().id());
  }
}
