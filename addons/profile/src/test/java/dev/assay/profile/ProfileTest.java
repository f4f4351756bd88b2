package dev.assay.profile;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.query;
import static dev.assay.profile.Tables.T;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Expectations;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.profile.ColumnProfile.Range;
import dev.assay.profile.Distribution.Frequency;
import dev.assay.profile.internal.Forms;
import dev.assay.support.Engine;
import dev.assay.support.Login;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProfileTest {
  private static final Tables TABLES = new Tables();

  @AfterAll
  static void drop() {
    TABLES.close();
  }

  @Test
  void textsThatPostgresStoresOutOfLineAreCountedExactly() {
    try (TestDatabase database = Engine.POSTGRES.create()) {
      database.execute(
          "CREATE TABLE t (short text, long text)",
          "ALTER TABLE t ALTER short SET STORAGE EXTERNAL, ALTER long SET STORAGE EXTERNAL, ADD filler text",
          "ALTER TABLE t ALTER filler SET STORAGE PLAIN",
          "INSERT INTO t SELECT repeat('é', 20) || tail, repeat('x', 999) || tail, repeat('f', 3000)"
              + " FROM unnest(ARRAY['', '', ' ', '  ', 'a', 'A', NULL]) tail");
      Profile profile =
          Profiler.on(Validator.on(database.dataSource())).profile(Expectations.table("t"));

      assertThat(
              database.count(
                  "SELECT count(*) FROM "
                      + database
                          .rows(
                              "SELECT reltoastrelid::regclass::text FROM pg_class WHERE relname = 't'")
                          .get(0)
                          .get(0)))
          .isEqualTo(12);
      assertThat(List.of(profile.column("short"), profile.column("long")))
          .allSatisfy(
              column -> {
                assertThat(column.nulls()).isOne();
                assertThat(column.exact().distinct()).hasValue(5);
              });
      assertThat(profile.column("short").lengths())
          .hasValue(new ColumnProfile.Lengths(20, 22, 40, 42));
      assertThat(profile.column("long").lengths())
          .hasValue(new ColumnProfile.Lengths(999, 1001, 999, 1001));
    }
  }

  @ParameterizedTest
  @EnumSource
  void printsEachTypeAlikeOnEveryEngine(Engine engine) {
    Profile profile =
        TABLES
            .fill(
                engine,
                "big bigint, price numeric(9,2), ratio real, ok boolean, code char(4),"
                    + " label varchar(9), born_on date, sold date, seen timestamp,"
                    + " sent timestamp with time zone, opens time, never int",
                "9007199254740993, 1.50, 0.1, true, 'ab', 'é😀', NULL, '2026-01-02',"
                    + " '2026-01-02 03:04:05', '2026-01-02 03:00:00+02', '09:00:00', NULL",
                "9007199254740992, 1.50, 'NaN', true, 'ab', 'é😀', NULL, '2026-01-01',"
                    + " NULL, NULL, NULL, NULL",
                "NULL, -4, 'Infinity', false, 'B', '\uFFFD ', NULL, NULL, NULL, NULL, NULL, NULL",
                "NULL, 100, 0.5, NULL, 'B', '\uFFFD ', '1980-01-01', NULL, NULL, NULL, NULL, NULL")
            .withValuesOf("big", "code", "LABEL")
            .profile(T);

    // Each engine has its own names for types.
    assertThat(profile.columns().stream().map(ProfileTest::withoutType).collect(joining("\n")))
        .as("%s", profile.skipped())
        .isEqualTo(
            """
            big  50% NULL, 2 distinct
                  from 9007199254740992 to 9007199254740993, mean 9.0072E+15
                  p1 9007199254740992, p25 9007199254740992, p50 9007199254740992, \
            p75 9007199254740993, p99 9007199254740993
            price  no NULL, 3 distinct
                  from -4 to 100, mean 24.75
                  p1 -4, p25 -4, p50 1.5, p75 1.5, p99 100
                  top 1.5 (50%)
            ratio  no NULL, 4 distinct, 2 not finite
                  from 0.1 to 0.5, mean 0.3
                  p1 0.1, p25 0.1, p50 0.1, p75 0.5, p99 0.5
            ok  25% NULL, 2 distinct
                  from false to true
                  top true (66.7%)
            code  no NULL, 2 distinct
                  1 to 2 characters
                  from 'B' to 'ab'
                  top 'B' (50%), 'ab' (50%)
            label  no NULL, 2 distinct
                  2 characters, up to 6 bytes
                  from 'é😀' to '\uFFFD '
                  top 'é😀' (50%), '\uFFFD ' (50%)
            born_on  75% NULL, 1 distinct, looks personal
            sold  50% NULL, 2 distinct
                  from 2026-01-01 to 2026-01-02
                  median 2026-01-01
            seen  75% NULL, 1 distinct
                  from 2026-01-02T03:04:05 to 2026-01-02T03:04:05
                  median 2026-01-02T03:04:05
            sent  75% NULL, 1 distinct
                  from 2026-01-02T01:00:00Z to 2026-01-02T01:00:00Z
                  median 2026-01-02T01:00:00Z
            opens  75% NULL, 1 distinct
                  from 09:00 to 09:00
                  median 09:00
            never  100% NULL, 0 distinct""");
  }

  @ParameterizedTest
  @EnumSource
  void agreesWithPlainJavaPastTheTopValues(Engine engine) {
    Random random = new Random(7);
    List<List<Long>> columns =
        IntStream.range(0, 20)
            .mapToObj(
                i ->
                    Stream.generate(() -> (long) (random.nextGaussian() * i * 5))
                        .limit(301)
                        .toList())
            .toList();
    Profile profile =
        TABLES
            .fill(
                engine,
                IntStream.range(0, 20).mapToObj(i -> "c" + i + " int").collect(joining(",")),
                IntStream.range(0, 301)
                    .mapToObj(
                        row -> columns.stream().map(c -> "" + c.get(row)).collect(joining(","))))
            .profile(T);

    assertThat(profile.scans()).isEqualTo(1);
    for (int i = 0; i < 20; i++) {
      List<Long> sorted = columns.get(i).stream().sorted().toList();
      Map<Long, Long> counts = new TreeMap<>();
      sorted.forEach(value -> counts.merge(value, 1L, Long::sum));
      Distribution values = profile.column("c" + i).exact();
      assertThat(values.distinct()).hasValue(counts.size());
      Range range = profile.column("c" + i).range().orElseThrow();
      assertThat(range.min()).isEqualTo(sorted.get(0));
      assertThat(range.max()).isEqualTo(sorted.get(300));
      assertThat(values.mean().orElseThrow())
          .isCloseTo(sorted.stream().mapToLong(v -> v).sum() / 301.0, within(1e-9));
      assertThat(range.negative()).isEqualTo(sorted.stream().filter(v -> v < 0).count());
      assertThat(values.percentiles().values())
          .containsExactly(Stream.of(3, 75, 150, 225, 297).map(sorted::get).toArray());
      assertThat(values.top())
          .isEqualTo(
              counts.entrySet().stream()
                  .filter(count -> count.getValue() > 1)
                  .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                  .limit(20)
                  .map(count -> new Frequency(count.getKey(), count.getValue()))
                  .toList());
    }
  }

  @ParameterizedTest
  @EnumSource
  void recognisesEveryForm(Engine engine) {
    List<String> examples =
        List.of(
            "a@example.org",
            "0f8fad5b-d9cb-469f-a165-70867728950e",
            "https://example.org/a",
            "192.0.2.1",
            "+15550100",
            "DE",
            "EUR",
            "{\"a\": [1]}",
            "-12",
            "1.25",
            "true",
            "2024-02-29",
            "12/31/2024",
            "31/12/2024",
            "31.12.2024",
            "2024-02-29 10:00:00",
            "2024-02-29T10:00:00",
            "2024-02-29T10:00:00Z",
            "2023-02-29");
    Profile profile =
        TABLES
            .fill(
                engine,
                IntStream.range(0, examples.size())
                    .mapToObj(i -> "c" + i + " varchar(40)")
                    .collect(joining(",")),
                examples.stream().collect(joining("','", "'", "'")))
            .profile(T);

    assertThat(profile.columns().stream().flatMap(column -> Forms.usual(column).stream()))
        .containsExactly(Form.values());
    assertThat(profile.columns())
        .filteredOn(column -> column.privacy() == ColumnProfile.Privacy.PERSONAL)
        .map(column -> Forms.usual(column).orElseThrow())
        .containsExactly(Form.EMAIL, Form.IPV4, Form.E164_PHONE);
  }

  @ParameterizedTest
  @EnumSource
  void withholdsPersonalValuesWhateverTheColumnIsCalled(Engine engine) {
    List<String> values =
        List.of(
            "write to ann@example.org",
            "(212) 555-0142",
            "078-05-1120",
            "4111111111111111",
            "GB33BUKB20201555555555",
            "Ann Example",
            "2001:db8::1",
            "12 Example Street");
    String row = values.stream().collect(joining("','", "'", "', 'ann', 31415, 27182"));
    Profiler profiler =
        TABLES.fill(
            engine,
            IntStream.range(0, values.size())
                    .mapToObj(i -> "c" + i + " varchar(40),")
                    .collect(joining())
                + "\"firstName\" varchar(9), salary int, score int",
            row,
            row);
    Suite scored = T.sensitive("score");

    assertThat(profiler.profile(scored).columns())
        .allMatch(
            column ->
                column.range().isEmpty()
                    && column.exact().top().isEmpty()
                    && column.exact().mean().isEmpty()
                    && column.exact().percentiles().isEmpty());
    assertThat(profiler.withAllValues().profile(scored).toString())
        .contains(values)
        .contains("'ann'", "31415", "1 distinct, sensitive")
        .doesNotContain("27182");
    assertThatThrownBy(() -> profiler.profile(T.sensitive("scoer")))
        .hasMessage("cannot profile t: no column \"scoer\"; did you mean \"score\"?");
  }

  @Test
  void showsNoTerminalCodes() {
    Profiler profiler =
        TABLES.fill(Engine.H2, "status varchar(30)", "'n\u001b[2J'", "'n\u001b[2J'");

    assertThat(profiler.profile(T).toString()).contains("'n\\u001b[2J' (100%)");
  }

  @ParameterizedTest
  @EnumSource
  void showsOnlyCodesAndMeasuresUnlessAsked(Engine engine) {
    Profiler profiler =
        TABLES.fill(
            engine,
            "handler varchar(9), kontakt bigint, kto varchar(9), plan varchar(20), status varchar(9),"
                + " land varchar(2), size varchar(9), weight int",
            IntStream.range(0, 100)
                .mapToObj(
                    i ->
                        String.join(
                            ", ",
                            i % 2 == 0 ? "'annabel', 4520304050" : "'zachary', 0",
                            "'7654" + i % 2 + "'",
                            "'call uta " + i / 2 + "'",
                            i == 0 ? "'ask jo'" : "'paid'",
                            "'DK'",
                            i < 2 ? "'ulla'" : "'M'",
                            "17")));

    assertThat(profiler.profile(T).toString() + profiler.suggest(T).profile())
        .doesNotContain("annabel", "zachary", "4520304050", "7654", "uta", "ask jo", "ulla")
        .contains(
            "2 distinct, values withheld", "top 'paid' (99%)", "'DK'", "'M'", "from 17 to 17");
    assertThat(profiler.withValuesOf("handler").profile(T).toString())
        .contains("top 'annabel' (50%)")
        .doesNotContain("4520304050");
    assertThatThrownBy(() -> profiler.withValuesOf("handlr").profile(T))
        .hasMessage("no column \"handlr\"; did you mean \"handler\"?");
  }

  @Test
  void noEstimateReadsAsExact() {
    Profile profile =
        TABLES
            .fill(
                Engine.H2,
                "n int, sold date, mail varchar(20)",
                Stream.generate(() -> "7, '2026-01-01', 'a@example.org'").limit(1_000))
            .withSample(0.5)
            .profile(T);

    assertThat(profile.columns().stream().map(ProfileTest::withoutType).collect(joining("\n")))
        .isEqualTo(
            """
            n  no NULL, about 1 distinct
                  from 7 to 7, mean about 7
                  p1 about 7, p25 about 7, p50 about 7, p75 about 7, p99 about 7
                  top 7 (about 100%)
            sold  no NULL, about 1 distinct
                  from 2026-01-01 to 2026-01-01
                  median about 2026-01-01
                  top 2026-01-01 (about 100%)
            mail  no NULL, about 1 distinct, looks personal
                  13 characters, about 100% e-mail addresses""");
    assertThatThrownBy(() -> profile.column("n").exact())
        .hasMessage(
            "the distribution of \"n\" is estimated from a sample; use approximate(), or profile"
                + " withSample(1)");
  }

  @ParameterizedTest
  @EnumSource
  void profiles1600ColumnsInOneScanForEachType(Engine engine) {
    IntFunction<String> row =
        offset ->
            IntStream.range(0, 1_600)
                .mapToObj(i -> i % 8 == 0 ? "'x" + i % 10 + "'" : "" + (i + offset))
                .collect(joining(","));
    Profile profile =
        TABLES
            .fill(
                engine,
                IntStream.range(0, 1_600)
                    .mapToObj(i -> "c" + i + (i % 8 == 0 ? " varchar(4)" : " smallint"))
                    .collect(joining(",")),
                row.apply(0),
                row.apply(2))
            .withAllValues()
            .profile(T);

    assertThat(profile.scans()).isEqualTo(2);
    assertThat(profile.columns().stream().map(column -> column.range().orElseThrow().max()))
        .isEqualTo(
            IntStream.range(0, 1_600)
                .<Object>mapToObj(i -> i % 8 == 0 ? "x" + i % 10 : i + 2L)
                .toList());
  }

  @ParameterizedTest
  @EnumSource
  void readsOnlyTheScopeAndOnRequestEstimatesFromASampleOfIt(Engine engine) {
    Profiler profiler =
        TABLES.fill(engine, "n int", IntStream.range(0, 5_000).mapToObj(i -> "" + i));

    Profile profile = profiler.withSample(0.25).profile(T.where(column("n").atLeast(1_000)));

    assertThat(profile.toString())
        .startsWith("t: 4,000 rows, 1 column (2 scans; distributions estimated from a 25% sample)");
    assertThat(profile.column("n").toString())
        .contains("about 4,000 distinct", "from 1000 to 4999");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "REDSHIFT"})
  void aColumnThatFailsIsSkippedAndTheOthersAreProfiled(Engine engine) {
    Profile profile =
        TABLES
            .fill(engine, "n int", "0", "1")
            .profile(query("SELECT n, 1 / n AS r, n + 1 AS m FROM t"));

    assertThat(profile.columns()).map(ColumnProfile::name).containsExactly("n", "m");
    assertThat(profile.skipped().get("r")).contains("zero");
  }

  @Test
  void takesPostgresOwnTypesAndOddValues() {
    TABLES.on(Engine.POSTGRES).execute("CREATE TYPE mood AS ENUM ('low', 'high')");
    Profile profile =
        TABLES
            .fill(
                Engine.POSTGRES,
                "doc json, bytes bytea, m mood, u uuid, n numeric, d float8, ts timestamptz",
                "'{}', 'a', 'low', gen_random_uuid(), 'NaN', 1.7e308, 'infinity'",
                "NULL, 'b', 'low', gen_random_uuid(), 2, 1.7e308, '-infinity'",
                "'1', 'b', 'high', gen_random_uuid(), 4, 5e-324, now()")
            .profile(T);

    assertThat(profile.skipped()).isEmpty();
    assertThat(profile.column("doc")).hasToString("doc  json, 33.3% NULL, looks personal");
    assertThat(profile.column("m").toString()).endsWith("top 'low' (66.7%)");
    assertThat(profile.column("n").exact().mean()).hasValue(3);
    assertThat(profile.column("d").toString()).contains("mean 1.1333E+308");
  }

  @Test
  void takesH2InItsDefaultModeWithItsOwnTypes() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TABLE t (d DECFLOAT, n NUMERIC(5), c CLOB, i VARCHAR_IGNORECASE, a INT ARRAY)
          AS VALUES (CAST('NaN' AS DECFLOAT), 1, 'x', 'a', ARRAY[1]), (0.25, 2, 'x', 'A', NULL)""");

      Profile profile = Profiler.on(Validator.on(connection)).suggest(T).profile();

      assertThat(profile.columns())
          .as("%s", profile)
          .map(
              column ->
                  withoutType(column).lines().limit(2).map(String::strip).collect(joining("; ")))
          .containsExactly(
              "D  no NULL, 2 distinct, 1 not finite; from 0.25 to 0.25, mean 0.25",
              "N  no NULL, 2 distinct; from 1 to 2, mean 1.5",
              "C  no NULL, 1 distinct; 1 character",
              "I  no NULL, 2 distinct, values withheld; 1 character",
              "A  50% NULL");
    }
  }

  @Test
  void aColumnWithoutPrivilegeIsSkipped() {
    TABLES.fill(Engine.POSTGRES, "n int, hidden int", "1, 2");
    Login reader = TABLES.on(Engine.POSTGRES).asNewUser("SELECT (n) ON t");

    Baseline baseline = Profiler.on(Validator.on(reader.dataSource())).suggest(T);

    assertThat(baseline.profile().columns()).map(ColumnProfile::name).containsExactly("n");
    assertThat(baseline.leftOut())
        .singleElement()
        .asString()
        .startsWith("hidden: permission denied");
  }

  @Test
  void addsRedshiftsOwnFactsIfTheUserMayReadThem() {
    Profiler profiler = TABLES.fill(Engine.REDSHIFT, "n int", "1");
    TestDatabase redshift = TABLES.on(Engine.REDSHIFT);
    redshift.execute(
        "INSERT INTO stand_in.table_info (relation, diststyle, sortkey1, size, unsorted, stats_off,"
            + " tbl_rows, skew_rows) VALUES ('t', 'KEY(n)', 'n', 1200, 12.5, 3, 7, 1.5)");
    Validator reader = Validator.on(redshift.asNewUser("SELECT ON t").dataSource());

    assertThat(profiler.profile(T).toString().lines())
        .contains(
            "1,200 MB, 7 stored rows, distribution KEY(n), skew 1.5, sorted by n, 12.5% unsorted,"
                + " statistics 3% stale");
    assertThat(Profiler.on(reader).profile(T).storage()).isEmpty();
  }

  private static String withoutType(ColumnProfile column) {
    return column.toString().replace("  " + column.column().type().name() + ", ", "  ");
  }

  @ParameterizedTest
  @EnumSource
  void aSampleLosesNoOddRow(Engine engine) {
    Profiler profiler =
        TABLES.fill(
            engine,
            "n numeric(9, 2), d real, s varchar(20), ok boolean, seen timestamp, rare varchar(9), never int, secret int",
            IntStream.range(0, 2_000)
                .mapToObj(
                    i ->
                        i == 77
                            ? "-1.5, 'NaN', 'é by ann', NULL, NULL, 'x', NULL, NULL"
                            : i % 5
                                + ", 0.5, 'paid', true, '2026-01-01 00:00:00', NULL, NULL, 31415"));
    Suite table = T.sensitive("secret");

    Profile sampled = profiler.withAllValues().withSample(0.1).profile(table);

    assertThat(sampled.skipped()).isEmpty();
    assertThat(exactFigures(sampled))
        .isEqualTo(exactFigures(profiler.withAllValues().profile(table)));
    assertThat(sampled.column("rare").estimated()).isFalse();
    assertThat(sampled.toString()).doesNotContain("31415");
    assertThat(profiler.withSample(0.1).profile(table).toString()).doesNotContain("ann");
  }

  private static List<List<Object>> exactFigures(Profile profile) {
    return profile.columns().stream()
        .map(
            column ->
                List.<Object>of(
                    column.rows(),
                    column.nulls(),
                    column.notFinite(),
                    column.lengths(),
                    column.range()))
        .toList();
  }

  @Test
  void aBigTableIsSampledUnasked() {
    TABLES
        .on(Engine.POSTGRES)
        .execute("CREATE TABLE big AS SELECT i % 50000 AS n FROM generate_series(1, 500000) i");

    Profile profile =
        Profiler.on(TABLES.validator(Engine.POSTGRES)).profile(Expectations.table("big"));

    assertThat(profile.fraction()).isEqualTo(0.2);
    assertThat(profile.column("n").approximate().distinct().orElseThrow())
        .isBetween(45_000L, 65_000L);
    assertThat(profile.column("n").range().orElseThrow().max()).isEqualTo(49_999L);
  }

  @Test
  void showsNoSingleRowsDocument() {
    assertThat(
            TABLES
                .fill(Engine.H2, "doc varchar(30)", "'[\"ann\"]'", "'[\"zoe\"]'")
                .profile(T)
                .toString())
        .contains("JSON")
        .doesNotContain("ann", "zoe");
  }
}
