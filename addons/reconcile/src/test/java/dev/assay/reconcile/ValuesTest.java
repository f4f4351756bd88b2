package dev.assay.reconcile;

import static dev.assay.Expectations.query;
import static dev.assay.Expectations.table;
import static dev.assay.reconcile.Comparisons.sameChecksum;
import static dev.assay.reconcile.Comparisons.sameDistinctCount;
import static dev.assay.reconcile.Comparisons.sameRowsBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Sample;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.dialect.Dialect;
import dev.assay.h2.H2Dialect;
import dev.assay.postgres.PostgresDialect;
import dev.assay.support.Engine;
import dev.assay.support.OutsideDialect;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Which values are the same, between engines. */
class ValuesTest {
  private static final TwoDatabases DATABASES = new TwoDatabases();

  /** One type on each side; the values pair up in order, and no two of a side are the same. */
  private record Case(String sourceType, String source, String targetType, String target) {
    Case(String type, String values) {
      this(type, values, type, values);
    }
  }

  private static final List<Case> CASES =
      List.of(
          new Case(
              "numeric(12,2)", "1.50|100|0|-0.25|10|NULL|1",
              "numeric(20,6)", "1.5|100|0|-0.25|10|NULL|1"),
          new Case("integer", "0|-7|100|10|1", "numeric(9,3)", "0|-7|100|10|1"),
          new Case(
              "numeric(38,12)", "0.000000000001|10000000000000000000000000|1200|0",
              "numeric", "'1e-12'|'1e25'|'1.2e3'|'0.00'"),
          new Case("bigint", "9223372036854775807|9223372036854775806|-9223372036854775807"),
          new Case("boolean", "true|false|NULL", "smallint", "1|0|NULL"),
          new Case(
              "double precision",
              "'0.1'|'0.30000000000000004'|'0.3'|'1'|'0.9999999999999999'|'1.0000000000000002'"
                  + "|'-1'|'1024'|'4.9e-324'|'1e-323'|'1.7976931348623157e308'|'NaN'|'Infinity'"
                  + "|'-Infinity'|'0'|NULL"),
          new Case("real", "'0.5'|'-0'|'0.1'", "double precision", "0.5|0|'0.10000000149011612'"),
          new Case("numeric(9,2)", "0.1|7", "double precision", "'0.1'|7"),
          new Case("varchar(20)", "''|NULL|' '|'a'|'a '|'A'|'é😀'|'\"'|'\"\"'|','|'a\\b'"),
          new Case("varchar(2000)", "''|NULL|'é😀'|repeat('x', 999)|repeat('x', 1000)"),
          new Case("char(5)", "'ab'|''|' ab'|'c'", "varchar(9)", "'ab'|''|' ab'|'c    '"),
          new Case(
              "uuid", "'0F8FAD5B-D9CB-469F-A165-70867728950E'|NULL",
              "varchar(36)", "'0f8fad5b-d9cb-469f-a165-70867728950e'|NULL"),
          new Case("date", "'2026-01-10'|'0001-01-01'|'9999-12-31'"),
          new Case("date", "'2026-01-10'|NULL", "timestamp", "'2026-01-10 00:00:00'|NULL"),
          new Case(
              "timestamp(3)",
                  "'2026-01-10 10:00:00.500'|'2026-01-10 10:00:50'|'0099-01-01 00:00:00'",
              "timestamp(6)",
                  "'2026-01-10 10:00:00.5'|'2026-01-10 10:00:50'|'0099-01-01 00:00:00'"),
          new Case("timestamp", "'2026-01-10 10:00:00.000001'|'2026-01-10 10:00:00.000002'"),
          new Case(
              "timestamp with time zone", "'2026-01-10 12:00:00.25+02'|'2026-01-10 00:00:00+00'",
              "timestamp with time zone",
                  "'2026-01-10 05:00:00.25-05'|'2026-01-10 05:30:00+05:30'"),
          new Case(
              "timestamp", "'2026-01-10 10:00:00'|NULL",
              "timestamp with time zone", "'2026-01-10 12:00:00+02'|NULL"),
          new Case("time(6)", "'10:00:00'|'10:00:00.10'|'00:00:00'"));

  static Stream<Arguments> engines() {
    return Stream.of(
        Arguments.of(Engine.POSTGRES, Engine.H2),
        Arguments.of(Engine.POSTGRES, Engine.DUCKDB),
        Arguments.of(Engine.POSTGRES, Engine.REDSHIFT),
        Arguments.of(Engine.REDSHIFT, Engine.H2));
  }

  @AfterAll
  static void drop() {
    DATABASES.close();
  }

  @ParameterizedTest
  @MethodSource("engines")
  void aValueIsTheSameWhateverItsTypeAndNoOtherValueIs(Engine from, Engine to) {
    for (Case values : CASES) {
      if (from == Engine.REDSHIFT && values.sourceType().equals("uuid")) {
        continue; // Redshift has no such type.
      }
      List<String> source = numbered(values.source());
      TwoDatabases.fill(DATABASES.source(from), "id int, v " + values.sourceType(), source);
      TwoDatabases.fill(
          DATABASES.target(to),
          "id int, v " + on(to, values.targetType()),
          numbered(values.target()));

      ValidationReport report =
          reconcile(from, to, sameRowsBy("id"), sameChecksum(), sameDistinctCount("v"));

      long distinct = source.stream().filter(row -> !row.endsWith("NULL")).count();
      assertThat(report.outcome()).as("%s%n%s", values, report).isEqualTo(Outcome.PASS);
      assertThat(report.result("same distinct count of v").message())
          .as("%s", values)
          .startsWith(distinct + " distinct value");
    }
  }

  /** PostgreSQL's own hash, and the join in one database, see the values and not their texts. */
  @ParameterizedTest
  @CsvSource({"POSTGRES, false", "POSTGRES, true", "DUCKDB, true"})
  void aDatabaseOfOneKindTellsEveryTwoValuesApart(Engine engine, boolean inOneSnapshot) {
    TestDatabase database = DATABASES.source(engine);
    Validator validator = Validator.on(database.dataSource());
    Reconciler reconciler =
        inOneSnapshot ? Reconciler.on(validator) : Reconciler.between(validator, validator);
    Reconciliation everyPair =
        Reconciliation.of(
                query("SELECT t.id AS i, u.id AS j, t.v FROM t, u"),
                query("SELECT t.id AS i, u.id AS j, u.v FROM t, u"))
            .expect(sameRowsBy("i", "j"));
    for (Case values : CASES) {
      if (engine == Engine.DUCKDB && values.sourceType().startsWith("char")) {
        continue; // DuckDB does not pad it.
      }
      List<String> source = numbered(values.source());
      TwoDatabases.fill(database, "id int, v " + on(engine, values.sourceType()), source);
      TwoDatabases.fill(
          database, "u", "id int, v " + on(engine, values.targetType()), numbered(values.target()));

      ExpectationResult result = reconciler.reconcile(everyPair).results().get(0);

      assertThat(result.message())
          .as("%s", values)
          .endsWith(": " + source.size() * (source.size() - 1) + " changed");
    }
  }

  static Stream<Arguments> outsideDialects() {
    return Stream.of(
        Arguments.of(
            Engine.POSTGRES,
            named("wrapping PostgreSQL", OutsideDialect.wrapping(new PostgresDialect()))),
        Arguments.of(Engine.H2, named("wrapping H2", OutsideDialect.wrapping(new H2Dialect()))),
        Arguments.of(Engine.POSTGRES, named("default spellings", DefaultSpellings.onPostgres())));
  }

  @ParameterizedTest
  @MethodSource("outsideDialects")
  void aDialectFromOutsideTellsEqualTablesFromUnequalOnes(Engine from, Dialect dialect) {
    Reconciler reconciler =
        Reconciler.between(
            Validator.on(DATABASES.source(from).dataSource()).withDialect(dialect),
            Validator.on(DATABASES.target(Engine.H2).dataSource()));
    Reconciliation both =
        Reconciliation.of(table("t"), table("t")).expect(sameRowsBy("id"), sameChecksum());
    for (Case values : CASES) {
      List<String> source = numbered(values.source());
      String columns = "id int, v " + values.targetType();
      TwoDatabases.fill(DATABASES.source(from), "id int, v " + values.sourceType(), source);
      TwoDatabases.fill(DATABASES.target(Engine.H2), columns, numbered(values.target()));
      ValidationReport equal = reconciler.reconcile(both);
      // Each row gets its neighbour's value.
      DATABASES.target(Engine.H2).execute("UPDATE t SET id = MOD(id + 1, " + source.size() + ")");
      ValidationReport unequal = reconciler.reconcile(both);

      assertThat(equal.outcome()).as("%s%n%s", values, equal).isEqualTo(Outcome.PASS);
      assertThat(unequal.results())
          .as("%s%n%s", values, unequal)
          .map(ExpectationResult::status)
          .containsOnly(Status.FAILED);
      assertThat(unequal.results().get(0).message())
          .as("%s", values)
          .endsWith("(100%): " + source.size() + " changed");
      assertThat(unequal.results().get(0).samples()).isNotEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("engines")
  void rowsThatOnlyLookAlikeWhenJoinedAreChanged(Engine from, Engine to) {
    String columns = "id int, a varchar(9), b varchar(9)";
    TwoDatabases.fill(
        DATABASES.source(from),
        columns,
        List.of(
            "1, 'ab', 'c'", "2, NULL, 'x'", "3, 'a\",\"b', 'c'", "4, NULL, 'x'", "5, 'a', 'b'"));
    TwoDatabases.fill(
        DATABASES.target(to),
        columns,
        List.of("1, 'a', 'bc'", "2, '', 'x'", "3, 'a', 'b\",\"c'", "4, 'x', NULL", "5, 'b', 'a'"));

    assertThat(reconcile(from, to, sameRowsBy("id")).results().get(0).message())
        .isEqualTo("5 rows (100%): 5 changed");
  }

  @ParameterizedTest
  @MethodSource("engines")
  void eachSideReadsItsTimestampsInItsOwnZone(Engine from, Engine to) {
    TwoDatabases.fill(DATABASES.source(from), "seen timestamp", List.of("'2026-07-01 08:00:00'"));
    TwoDatabases.fill(DATABASES.target(to), "seen timestamp", List.of("'2026-07-01 12:00:00'"));
    Suite inNewYork = table("t").inZone(ZoneId.of("America/New_York"));

    assertThat(
            DATABASES
                .between(from, to)
                .reconcile(Reconciliation.of(inNewYork, table("t")).expect(sameChecksum()))
                .outcome())
        .isEqualTo(Outcome.PASS);
    assertThat(reconcile(from, to, sameChecksum()).outcome()).isEqualTo(Outcome.FAIL);
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  void aTimeThatDaylightSavingRepeatsOrSkipsIsReadAlikeEverywhere(Engine from) {
    Engine to = Engine.POSTGRES;
    List<String> clocks =
        Stream.of("11-01 00:30", "11-01 01:30", "11-01 02:00", "03-08 01:30", "03-08 02:30")
            .map(time -> "'2026-" + time + ":00'")
            .toList();
    List<String> inUtc =
        Stream.of("11-01 04:30", "11-01 06:30", "11-01 07:00", "03-08 06:30", "03-08 07:30")
            .map(time -> "'2026-" + time + ":00'")
            .toList();
    TwoDatabases.fill(DATABASES.source(from), "seen timestamp", clocks);
    TwoDatabases.fill(DATABASES.target(to), "seen timestamp", inUtc);
    Suite inNewYork = table("t").inZone(ZoneId.of("America/New_York"));

    assertThat(
            DATABASES
                .between(from, to)
                .reconcile(Reconciliation.of(inNewYork, table("t")).expect(sameChecksum()))
                .outcome())
        .isEqualTo(Outcome.PASS);
  }

  @Test
  void pairsPostgresNamesWithThoseOfH2InItsDefaultMode() throws SQLException {
    TwoDatabases.fill(
        DATABASES.source(Engine.POSTGRES),
        "id int, note text, doc json",
        List.of("1, 'a', '[1]'", "2, '', '[2]'"));
    try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:");
        Statement statement = h2.createStatement()) {
      statement.execute(
          "CREATE TABLE t (note CLOB, doc VARCHAR, id DECFLOAT)"
              + " AS VALUES ('a', '[1]', 1), (NULL, '[2]', 2)");
      Validator postgres = Validator.on(DATABASES.source(Engine.POSTGRES).dataSource());

      ValidationReport report =
          Reconciler.between(postgres, Validator.on(h2))
              .reconcile(Reconciliation.of(table("t"), table("t")).expect(sameRowsBy("id")));

      assertThat(report.results().get(0).samples())
          .as("%s", report)
          .map(Sample::toString)
          .containsExactly("(difference)='changed'  id=2  source.note=''  target.note=NULL");
    }
  }

  @Test
  void bytesThatAreNoTextStillDiffer() {
    TwoDatabases.fill(
        DATABASES.source(Engine.POSTGRES), "id int, v bytea", List.of("1, '\\xff'", "2, '\\xfe'"));
    TwoDatabases.fill(
        DATABASES.target(Engine.H2), "id int, v varbinary(4)", List.of("1, X'ff'", "2, X'fd'"));

    assertThat(reconcile(Engine.POSTGRES, Engine.H2, sameRowsBy("id")).results().get(0).message())
        .isEqualTo("1 row (50%): 1 changed");
  }

  @ParameterizedTest
  @MethodSource("engines")
  void findsTheOneChangedCellAmong1600Columns(Engine from, Engine to) {
    String columns =
        IntStream.range(0, 1_600).mapToObj(i -> "c" + i + " int").collect(joining(","));
    String row = "1, ".repeat(1_599);
    TwoDatabases.fill(DATABASES.source(from), columns, List.of(row + 1));
    TwoDatabases.fill(DATABASES.target(to), columns, List.of(row + 2));

    ValidationReport report = reconcile(from, to, sameRowsBy("c0"));

    assertThat(report.results().get(0).samples())
        .as("%s", report)
        .map(Sample::toString)
        .containsExactly("(difference)='changed'  c0=1  source.c1599=1  target.c1599=2");
  }

  private static ValidationReport reconcile(Engine from, Engine to, Check... checks) {
    return DATABASES
        .between(from, to)
        .reconcile(Reconciliation.of(table("t"), table("t")).expect(checks));
  }

  private static List<String> numbered(String values) {
    String[] each = values.split("\\|", -1);
    return IntStream.range(0, each.length).mapToObj(i -> i + ", " + each[i]).toList();
  }

  /** DuckDB's bare numeric has 18 digits, and its time takes no precision. */
  private static String on(Engine engine, String type) {
    return engine == Engine.DUCKDB
        ? type.replaceFirst("^numeric$", "numeric(38,12)").replace("time(6)", "time")
        : type;
  }
}
