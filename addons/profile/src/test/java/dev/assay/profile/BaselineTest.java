package dev.assay.profile;

import static dev.assay.Expectations.column;
import static dev.assay.profile.Tables.T;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Check;
import dev.assay.Outcome;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.contracts.Contract;
import dev.assay.support.Engine;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BaselineTest {
  private static final Tables TABLES = new Tables();
  private static final LocalDateTime START = LocalDateTime.of(2026, 1, 1, 0, 0);
  private static final String ORDERS =
      """
      order_id bigint, store_id int, status varchar(9), quantity int, total numeric(9, 2),
      email varchar(40), handler varchar(9), weight varchar(9), coupon varchar(9),
      created_at timestamp, shipped_at timestamp""";

  @TempDir Path folder;

  @AfterAll
  static void drop() {
    TABLES.close();
  }

  /** An order an hour. */
  private static String order(int i) {
    return String.format(
        Locale.ROOT,
        "%d, %d, '%s', %d, %d.5, 'ann%d@example.org', '%s', '%d.25', %s, '%s:00', '%s:00'",
        i + 1,
        1 + i / 400,
        i % 3 == 0 ? "paid" : "shipped",
        1 + i % 5,
        i % 700,
        i % 3,
        i % 2 == 0 ? "annabel" : "zachary",
        i % 40,
        i % 20 == 0 ? "NULL" : "'c" + i + "'",
        START.plusHours(i),
        START.plusHours(i + 1));
  }

  private static Validator after(int hours, Engine engine) {
    Instant now = START.plusHours(hours + 1).toInstant(ZoneOffset.UTC);
    return TABLES.validator(engine).withClock(Clock.fixed(now, ZoneOffset.UTC));
  }

  private static Baseline ofOrders(Engine engine) {
    TABLES.fill(engine, ORDERS, IntStream.range(0, 1_000).mapToObj(BaselineTest::order));
    return Profiler.on(after(1_000, engine)).withAllValues().suggest(T);
  }

  @ParameterizedTest
  @EnumSource
  void suggestsTheSameChecksOnEveryEngine(Engine engine) {
    assertThat(ofOrders(engine).toString())
        .isEqualTo(
            """
            t: 29 suggested checks

              row count at least 1: it has 1,000 rows
              order_id unique: named like a key; 1,000 of 1,000 values are distinct
              created_at fresh within 7d, as a warning: it has values from the last 3 days
              shipped_at at least column created_at, as a warning: none of 1,000 rows has them out of order
              order_id not null: NULL in none of 1,000 rows
              store_id not null: NULL in none of 1,000 rows
              status not null: NULL in none of 1,000 rows
              status in (paid, shipped), as a warning: 1,000 of 1,000 values are in this list
              quantity not null: NULL in none of 1,000 rows
              quantity at least 1, as a warning: the smallest of 1,000 values is 1
              quantity at most 100, as a warning: the largest of 1,000 values is 5
              total not null: NULL in none of 1,000 rows
              total at least 0, as a warning: the smallest of 1,000 values is 0.5
              total at most 10000, as a warning: the largest of 1,000 values is 699.5
              email not null: NULL in none of 1,000 rows
              email has format EMAIL, as a warning: 1,000 of 1,000 values are e-mail addresses
              handler not null: NULL in none of 1,000 rows
              handler length at least 1, as a warning: the shortest of 1,000 values has 7 characters
              weight not null: NULL in none of 1,000 rows
              weight parses as decimal(38, 18), as a warning: 1,000 of 1,000 values are decimal numbers
              coupon not null, tolerating 20%, as a warning: NULL in 50 of 1,000 rows
              coupon length at least 1, as a warning: the shortest of 950 values has 2 characters
              created_at not null: NULL in none of 1,000 rows
              created_at at least 2010-01-01, as a warning: the earliest of 1,000 values is on 2026-01-01
              created_at not in future, as a warning: the latest of 1,000 values is on 2026-02-11
              shipped_at not null: NULL in none of 1,000 rows
              shipped_at at least 2010-01-01, as a warning: the earliest of 1,000 values is on 2026-01-01
              shipped_at not in future, as a warning: the latest of 1,000 values is on 2026-02-11
              row count usual per day of created_at, as a warning: 7 of the last 7 days were within 30% of their weekday's usual rows
              MASKED    email""");
  }

  @ParameterizedTest
  @EnumSource
  void stillPassesWhenTheTableHasTripled(Engine engine) {
    Baseline baseline = ofOrders(engine);
    TABLES.fill(engine, ORDERS, IntStream.range(0, 3_000).mapToObj(BaselineTest::order));

    ValidationReport report = after(3_000, engine).validate(baseline.suite());

    assertThat(report.outcome()).as("%s", report).isEqualTo(Outcome.PASS);
  }

  @Test
  void itsSourceAndContractHoldTheSameChecksAndNoPersonalValue() throws Exception {
    Baseline baseline = ofOrders(Engine.POSTGRES);
    String yaml = baseline.contract().text();
    Suite read = Contract.parse(yaml).suites().get(0);

    assertThat(Compiled.suite(baseline, folder)).isEqualTo(baseline.suite());
    assertThat(read.checks()).map(Check::id).containsAll(ids(baseline));
    assertThat(after(1_000, Engine.POSTGRES).validate(read).outcome()).isEqualTo(Outcome.PASS);
    assertThat(baseline.suite().sensitiveColumns()).containsExactly("email");
    assertThat(List.of(yaml, baseline.javaSource(), baseline.toString()))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("shipped", "NULL in 50 of 1,000 rows")
                    .doesNotContain("example.org", "annabel"));
  }

  @Test
  void evidenceHasOnlyValuesThatAProfileShowsByDefault() {
    Baseline baseline =
        TABLES
            .fill(
                Engine.H2,
                "change numeric(9, 2), caller bigint, salary int, bonus int",
                repeated(
                    i ->
                        i % 2 == 0
                            ? "57.95, 4155550123, 91234, 7654"
                            : "-3.5, 4155550177, 85678, 4321"))
            .withAllValues()
            .suggest(T.sensitive("bonus"));

    assertThat(List.of(baseline.toString(), baseline.javaSource(), baseline.contract().text()))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("the largest of 100 values is 57.95, and the smallest -3.5")
                    .contains("the longest of 100 values has 10 digits")
                    .doesNotContain("4155550", "91234", "85678", "7654", "4321"));
  }

  @Test
  void aCodeColumnThatHoldsAnAddressGivesNoSet() {
    Baseline baseline =
        TABLES
            .fill(
                Engine.H2, "status varchar(20)", repeated(i -> i % 2 == 0 ? "'ok'" : "'ann@host'"))
            .withAllValues()
            .suggest(T);

    assertThat(baseline.javaSource() + baseline.contract().text()).doesNotContain("ann@");
  }

  @Test
  void rareMistakesAreToleratedAndNotMadeTheRule() {
    IntFunction<String> row =
        i -> Math.max(i, 1) + (i < 6 ? ",'piad'" : i < 900 ? ",'paid'" : ",'new'");
    Baseline baseline =
        TABLES
            .fill(Engine.H2, "id int, status varchar(9)", IntStream.range(0, 8_000).mapToObj(row))
            .suggest(T);

    assertThat(baseline.suggestions())
        .map(Suggestion::java)
        .contains(
            "column(\"id\").unique().tolerating(percent(1)).asWarning()",
            "column(\"status\").in(\"new\", \"paid\").tolerating(percent(1)).asWarning()");
  }

  @Test
  void oddNamesAndValuesStayInsideTheirLiterals() throws Exception {
    Baseline baseline =
        TABLES
            .fill(
                Engine.POSTGRES,
                "\"a\"\"\\u000a*/ é\n type\" varchar(20), \"big kind\" bigint",
                repeated(i -> i % 2 == 0 ? "'\");\\u0022', -3000000000" : "'😀\r\n1', 7"))
            .suggest(T.inZone(ZoneId.of("Asia/Tokyo")).named("*/ \"odd\""));

    assertThat(baseline.suggestions()).filteredOn(each -> each.java().contains(".in(")).hasSize(2);
    assertThat(Compiled.suite(baseline, folder)).isEqualTo(baseline.suite());
    assertThat(baseline.contract().suites().get(0).checks())
        .map(Check::id)
        .containsAll(ids(baseline));
  }

  @Test
  void theSourceForAScopeTakesThatScope() throws Exception {
    Suite scoped = T.where(column("n").atLeast(50));
    Baseline baseline =
        TABLES.fill(Engine.H2, "n int", repeated(i -> i < 50 ? "NULL" : "" + i)).suggest(scoped);

    assertThat(baseline.toString()).contains("n not null: NULL in none of 50 rows");
    assertThat(Compiled.suite(baseline, folder, scoped)).isEqualTo(baseline.suite());
  }

  @Test
  void theSourceFor1600ColumnsCompiles() throws Exception {
    Baseline baseline =
        TABLES
            .fill(
                Engine.POSTGRES,
                IntStream.range(0, 1_600)
                    .mapToObj(i -> "c" + i + " smallint")
                    .collect(joining(",")),
                IntStream.range(0, 30).mapToObj(i -> (i % 5 + ",").repeat(1_599) + i % 5))
            .suggest(T);

    assertThat(baseline.suggestions()).hasSize(1 + 3 * 1_600);
    assertThat(Compiled.suite(baseline, folder)).isEqualTo(baseline.suite());
    assertThat(baseline.contract().suites().get(0).checks()).hasSize(1 + 4 * 1_600);
  }

  @ParameterizedTest
  @EnumSource
  void anEmptyTableGetsWhatItsCatalogDeclares(Engine engine) throws Exception {
    TABLES
        .on(engine)
        .execute("CREATE TABLE shops (chain int, shop int, PRIMARY KEY (chain, shop))");
    Baseline baseline =
        TABLES
            .fill(
                engine,
                "id int PRIMARY KEY, b int NOT NULL, a int, FOREIGN KEY (b, a) REFERENCES shops (chain, shop)")
            .suggest(T);

    assertThat(baseline.suggestions())
        .map(each -> each.java() + " " + each.evidence())
        .containsExactly(
            "tableExists() it has no rows yet",
            "columns(\"id\").primaryKey() declared as the primary key",
            "columns(\"b\", \"a\").references(\"public.shops\", \"chain\", \"shop\") declared as a foreign key",
            "column(\"b\").notNull() declared NOT NULL");
    assertThat(TABLES.validator(engine).validate(baseline.suite()).outcome())
        .isEqualTo(Outcome.PASS);
    assertThat(Compiled.suite(baseline, folder)).isEqualTo(baseline.suite());
    assertThat(baseline.contract().suites().get(0).checks())
        .map(Check::id)
        .containsAll(ids(baseline));
  }

  @Test
  void aDraftThatFailsOnTheTableIsLeftOutAndNamed() {
    TABLES
        .on(Engine.H2)
        .execute("CREATE TABLE countries (id int)", "INSERT INTO countries VALUES (0)");
    Baseline baseline =
        TABLES
            .fill(Engine.H2, "home_country_id int, country_id int", repeated(i -> "0, " + i / 99))
            .withParents("countries")
            .suggest(T);

    assertThat(baseline.toString()).contains("home_country_id references countries");
    assertThat(baseline.leftOut()).singleElement().asString().endsWith(": 1 row (1%)");
  }

  @Test
  void aColumnWithoutValuesIsNoEvidenceOfAReference() {
    TABLES.on(Engine.H2).execute("CREATE TABLE regions (id int PRIMARY KEY)");

    assertThat(
            TABLES
                .fill(Engine.H2, "region_id int", repeated(i -> "NULL"))
                .withParents("regions")
                .suggest(T)
                .toString())
        .doesNotContain("references");
  }

  @Test
  void namesInANeutralColumnReachNoBaseline() {
    Baseline baseline =
        TABLES
            .fill(
                Engine.H2,
                "handler varchar(9), xing varchar(9), sachbearbeiter varchar(9)",
                repeated(i -> i % 2 == 0 ? "'annabel', '王', 'Jörg'" : "'zachary', '李', 'Uta'"))
            .withAllValues()
            .suggest(T);

    assertThat(baseline + baseline.contract().text()).doesNotContain("annabel", "王", "Uta");
    assertThat(baseline.javaSource()).doesNotContain(".in(");
  }

  @ParameterizedTest
  @CsvSource({
    "2026-01-01, 2026-01-01, true", // Loaded anew each day.
    "2025-12-29, 2025-12-01, true",
    "2026-01-01, 9999-12-31, true",
    "2025-12-20, 9999-12-31, false",
    "2026-06-01, 2026-01-01, false"
  })
  void aTableThatIsFreshTodayGetsAFreshnessCheck(String usual, String stray, boolean expected) {
    TABLES.fill(Engine.H2, "sold date", repeated(i -> "'" + (i == 0 ? stray : usual) + "'"));

    assertThat(
            Profiler.on(after(0, Engine.H2)).suggest(T).toString().contains("sold fresh within 7d"))
        .isEqualTo(expected);
  }

  @Test
  void aMistakeThatTheSampleMissedIsTolerated() throws Exception {
    IntFunction<String> row =
        i -> Math.max(i, 1) + (i == 0 ? ",'piad'" : i % 3 == 0 ? ",'paid'" : ",'new'");
    Baseline baseline =
        TABLES
            .fill(Engine.H2, "id int, status varchar(9)", IntStream.range(0, 8_000).mapToObj(row))
            .withSample(0.05)
            .suggest(T);

    assertThat(baseline.suggestions())
        .map(Suggestion::java)
        .anyMatch(java -> java.startsWith("column(\"status\").in(\"new\", \"paid\").tolerating("));
    assertThat(TABLES.validator(Engine.H2).validate(baseline.suite()).outcome())
        .isEqualTo(Outcome.PASS);
    assertThat(Compiled.suite(baseline, folder)).isEqualTo(baseline.suite());
  }

  @Test
  void aSampleGivesTheChecksThatExactFiguresGive() {
    IntFunction<String> row =
        i ->
            Math.max(i, 1)
                + (i < 16 ? ",'refunded'" : i % 3 == 0 ? ",'paid'" : ",'new'")
                + (i % 50 == 0 ? ",'n/a'" : ",'" + i + "'");
    Profiler profiler =
        TABLES.fill(
            Engine.H2,
            "id int, status varchar(9), weight varchar(9)",
            IntStream.range(0, 8_000).mapToObj(row));

    Baseline sampled = profiler.withSample(0.2).suggest(T);

    assertThat(sampled.suite()).isEqualTo(profiler.suggest(T).suite());
    assertThat(sampled.toString())
        .contains("status in (new, paid, refunded)", "fails in 160 of 8,000 rows")
        .doesNotContain("about");
  }

  private static Stream<String> repeated(IntFunction<String> row) {
    return IntStream.range(0, 100).mapToObj(row);
  }

  private static List<String> ids(Baseline baseline) {
    return baseline.suite().checks().stream().map(Check::id).toList();
  }
}
