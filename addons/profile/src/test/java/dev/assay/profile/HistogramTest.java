package dev.assay.profile;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.table;
import static dev.assay.profile.Tables.T;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Suite;
import dev.assay.profile.Histogram.Bin;
import dev.assay.support.Engine;
import dev.assay.support.OnEveryEngine;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HistogramTest {
  private static final Tables TABLES = new Tables();

  @AfterAll
  static void drop() {
    TABLES.close();
  }

  @OnEveryEngine
  void numbersGetRoundBinsThatNoOutlierFlattens(Engine engine) {
    Profiler profiler =
        TABLES.fill(
            engine,
            "n int, price numeric(6, 2), ratio double precision, stars smallint, code int, same real",
            IntStream.range(0, 300)
                .mapToObj(
                    i ->
                        "%s, %s, CAST('%s' AS double precision), %s, %s, 0.1"
                            .formatted(
                                i == 0 ? 5_000_000 : i,
                                BigDecimal.valueOf(i - 150, 2),
                                i < 3 ? List.of("NaN", "Infinity", "-Infinity").get(i) : i / 1000.0,
                                i < 100 ? 1 : i < 290 ? 3 : "NULL",
                                i == 0 ? 500 : i < 21 ? 404 : 200)));

    Map<String, Histogram> all = histograms(profiler, T);

    assertThat(bins(all, "n"))
        .hasSize(15)
        .startsWith(new Bin(1L, 20L, 19), new Bin(20L, 40L, 20))
        .endsWith(new Bin(280L, 5_000_000L, 21));
    assertThat(bins(all, "price"))
        .hasSize(16)
        .contains(new Bin(new BigDecimal("-0.2"), BigDecimal.ZERO, 20));
    assertThat(bins(all, "ratio"))
        .startsWith(new Bin(0.003, 0.02, 17))
        .endsWith(new Bin(0.28, 0.299, 20));
    assertThat(bins(all, "stars"))
        .containsExactly(new Bin(1L, 1L, 100), new Bin(2L, 2L, 0), new Bin(3L, 3L, 190));
    assertThat(bins(all, "code"))
        .containsExactly(new Bin(200L, 200L, 279), new Bin(404L, 404L, 20), new Bin(500L, 500L, 1));
    assertThat(bins(all, "same")).map(Bin::rows).containsExactly(300L);
    assertThat(all.values())
        .map(HistogramTest::total)
        .containsExactly(300L, 300L, 297L, 290L, 300L, 300L);
  }

  @OnEveryEngine
  void timesAreCutAtRoundTimesOfTheSuitesZone(Engine engine) {
    LocalDate first = LocalDate.of(2025, 1, 1);
    Profiler profiler =
        TABLES.fill(
            engine,
            "sold date, seen timestamp, sent timestamp with time zone",
            IntStream.range(0, 365)
                .mapToObj(
                    i ->
                        "'%s', '2025-03-01 %s:00', '%s 23:30:00+00'"
                            .formatted(
                                first.plusDays(i),
                                first.atStartOfDay().plusMinutes(2L * i).toLocalTime(),
                                first.plusDays(i))));

    Map<String, Histogram> all = histograms(profiler, T.inZone(ZoneId.of("Europe/Oslo")));

    assertThat(bins(all, "sold"))
        .hasSize(12)
        .contains(new Bin(first.plusMonths(1), first.plusMonths(2), 28));
    LocalDateTime march = first.plusMonths(2).atStartOfDay();
    assertThat(bins(all, "seen"))
        .hasSize(13)
        .contains(new Bin(march.plusHours(3), march.plusHours(4), 30));
    assertThat(bins(all, "sent"))
        .contains(
            new Bin(
                Instant.parse("2025-02-28T23:00:00Z"), Instant.parse("2025-03-31T22:00:00Z"), 31));
    assertThat(all.values()).map(HistogramTest::total).containsOnly(365L);
  }

  @OnEveryEngine
  void onlyShownRangesOfTheRowsInScopeAreCounted(Engine engine) {
    Profiler profiler =
        TABLES.fill(
            engine,
            "n int, salary int, account bigint, margin int, kind varchar(4), nothing_yet int",
            IntStream.rangeClosed(1, 60)
                .mapToObj(
                    i ->
                        "%s, %s, %s, %s, 'a', NULL"
                            .formatted(i == 1 ? -900_000 : i, i, 4_000_000_000L + i, i)));
    Suite suite = T.where(column("n").atMost(50)).sensitive("margin");

    Map<String, Histogram> all = histograms(profiler, suite);

    assertThat(all).containsOnlyKeys("n");
    assertThat(all.values()).map(HistogramTest::total).containsExactly(50L);
    assertThat(bins(all, "n")).allMatch(bin -> bin.rows() <= 8);
    assertThat(profiler.histograms(suite, profiler.withAllValues().profile(T).columns()))
        .doesNotContainKeys("salary", "margin");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "DUCKDB"})
  void infiniteTimesAndTheEndsOfBigintAreNoTrouble(Engine engine) {
    Profiler profiler =
        TABLES.fill(
            engine,
            "ends date, seen timestamp with time zone, n bigint",
            "'-infinity', 'infinity', -9223372036854775808",
            "'2025-01-01', '2025-01-01', 0",
            "'2025-06-01', '2025-01-02', 0",
            "'infinity', 'infinity', 9223372036854775807");

    assertThat(histograms(profiler.withValuesOf("n"), T).values())
        .map(HistogramTest::total)
        .containsExactly(2L, 2L, 4L);
  }

  @Test
  void aWideTableTakesSeveralScans() {
    List<Integer> columns = IntStream.range(0, 60).boxed().toList();
    Profiler profiler =
        TABLES.fill(
            Engine.REDSHIFT,
            String.join(", ", columns.stream().map(c -> "c" + c + " int").toList()),
            IntStream.range(0, 30)
                .mapToObj(
                    i ->
                        String.join(
                            ", ", columns.stream().map(c -> "" + (c + i % 15 * 10)).toList())));

    Map<String, Histogram> all = histograms(profiler, T);

    assertThat(all.values()).hasSize(60).map(HistogramTest::total).containsOnly(30L);
    assertThat(bins(all, "c59")).hasSize(15).startsWith(new Bin(59L, 59L, 2));
  }

  private static Map<String, Histogram> histograms(Profiler profiler, Suite table) {
    return profiler.histograms(table, profiler.profile(table).columns());
  }

  private static List<Bin> bins(Map<String, Histogram> all, String column) {
    return Objects.requireNonNull(all.get(column), column).bins();
  }

  private static long total(Histogram histogram) {
    return histogram.bins().stream().mapToLong(Bin::rows).sum();
  }
}
