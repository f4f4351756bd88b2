package dev.assay.report;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.percent;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Expectations;
import dev.assay.FailingGroup;
import dev.assay.Sample;
import dev.assay.Severity;
import dev.assay.ValidationReport;
import dev.assay.addon.Unevaluated;
import dev.assay.report.internal.Resources;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Observation;
import dev.assay.rule.Verdict;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class JsonReportTest {
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
          .getSchema(JsonReport.schema());

  @ParameterizedTest
  @EnumSource
  void aRealRunReadsBackEqual(Engine engine) {
    assertReadsBack(Reports.orders(engine));
  }

  @Test
  void postgresValuesAtTheirLimitsReadBackEqual() {
    try (TestDatabase database = Engine.POSTGRES.create()) {
      database.execute(
          """
          CREATE TABLE t AS SELECT 1 AS id, 'NaN'::numeric AS n, '-0'::float8 AS d,
            'Infinity'::real AS r, 'infinity'::date AS day, '-infinity'::timestamp AS ts,
            '0044-03-15 10:00+00 BC'::timestamptz AS tz, '24:00'::time AS midnight""");
      ValidationReport report =
          Reports.validate(
              database,
              table("t")
                  .identifiedBy("n", "d", "r", "day", "ts", "tz", "midnight")
                  .expect(column("id").in(2)));

      assertThat(report.results().get(0).samples().get(0).values()).containsEntry("n", Double.NaN);
      assertReadsBack(report);
    }
  }

  @Test
  void hostileTextReadsBackAndIsPrintableAscii() {
    ValidationReport report = Reports.hostile();

    assertReadsBack(report);
    assertThat(JsonReport.of(report).render()).doesNotContainPattern("[^\\n -~]");
  }

  @Property(tries = 300, seed = "8")
  void everyCellKeepsItsValueAndType(@ForAll("cells") Object cell) {
    Sample sample = new Sample(Collections.singletonMap("type", cell));
    assertReadsBack(
        Reports.of(1, List.of(Reports.counted(column("a").notNull().check(), 1, sample))));
  }

  @Provide
  Arbitrary<Object> cells() {
    return Arbitraries.<Object>oneOf(
            Arbitraries.longs(),
            Arbitraries.longs().map(Double::longBitsToDouble),
            Arbitraries.integers().map(Float::intBitsToFloat),
            Arbitraries.longs().map(digits -> BigDecimal.valueOf(digits, (int) (digits % 40))),
            Arbitraries.strings().withCharRange('\0', '\uFFFF').ofMaxLength(20),
            Arbitraries.integers().map(LocalDate::ofEpochDay),
            Arbitraries.longs().map(Instant::ofEpochMilli),
            Arbitraries.of(true, false, Double.NaN, Float.NaN, -0.0, LocalDateTime.MAX))
        .injectNull(0.02);
  }

  @Test
  void version1StaysAsItWasPublished() {
    String golden = Resources.text(JsonReportTest.class, "version-1.json");

    assertThat(JsonReport.parse(golden)).isEqualTo(everyPartOfTheFormat());
    assertThat(JsonReport.of(everyPartOfTheFormat()).render()).isEqualTo(golden);
    assertThat(SCHEMA.validate(golden, InputFormat.JSON)).isEmpty();
    assertThat(SCHEMA.validate(golden.replace("FAILED", "BAD"), InputFormat.JSON)).isNotEmpty();
  }

  @Test
  void aCustomRuleWithAnArgumentOfItsOwnTypeKeepsItsId() {
    Description rule = Description.of("olderThan", List.of("a"), "is old", Period.ofYears(18));
    Check check = Expectations.check(new Unevaluated(rule, "custom"));
    String json = JsonReport.of(Reports.of(1, List.of(Reports.counted(check, 0)))).render();

    assertThat(JsonReport.parse(json).results().get(0).id()).isEqualTo(check.id());
  }

  @Test
  void aFileSavedWithAByteOrderMarkAndCrlfReadsTheSame(@TempDir Path folder) throws IOException {
    String json = JsonReport.of(everyPartOfTheFormat()).render();
    Path file = Files.writeString(folder.resolve("r.json"), "\uFEFF" + json.replace("\n", "\r\n"));

    assertThat(JsonReport.read(file)).isEqualTo(everyPartOfTheFormat());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version" : 1 | "version" : 2 | the report has format version 2, and this Assay reads version 1
          assay-report  | other         | not an Assay report: $.format is not "assay-report"
          "suites"      | "suits"       | not an Assay report: $.suites is missing
          "FAILED"      | "failed"      | not an Assay report: $.suites[0].results[0].status is not one of [PASSED, FAILED, ERROR, NOT_EVALUATED]
          "rows" : 100  | "rows" : -1   | not an Assay report: $.suites[0].rows is not a count
          "12.50"       | "secret"      | not an Assay report: $.suites[0].results[0].samples[0].decimal.value is not a valid decimal
          "version" : 1 | secret        | not an Assay report: the JSON is malformed at line 3, column 3
          """)
  void aDamagedFileIsRefusedByPlaceAndWithoutItsValues(String from, String to, String message) {
    String damaged = JsonReport.of(everyPartOfTheFormat()).render().replace(from, to);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> JsonReport.parse(damaged))
        .withMessage(message)
        .withNoCause();
  }

  @Test
  void emptyAndEndlesslyNestedTextAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JsonReport.parse(""))
        .withMessage("not an Assay report: $ is missing");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JsonReport.parse("[".repeat(100_000)))
        .withMessage(
            "not an Assay report: the JSON is nested too deeply, or holds too long a value");
  }

  static void assertReadsBack(ValidationReport report) {
    String json = JsonReport.of(report).render();
    ValidationReport read = JsonReport.parse(json);

    assertThat(read.results()).containsExactlyElementsOf(report.results());
    assertThat(read).isEqualTo(report).hasToString(report.toString());
    assertThat(JsonReport.of(read).render()).isEqualTo(json);
    assertThat(SCHEMA.validate(json, InputFormat.JSON)).isEmpty();
  }

  static ValidationReport everyPartOfTheFormat() {
    Map<String, Object> cells = new LinkedHashMap<>();
    cells.put("null", null);
    cells.put("text", "café");
    cells.put("boolean", true);
    cells.put("long", Long.MIN_VALUE);
    cells.put("decimal", new BigDecimal("12.50"));
    cells.put("double", Double.NaN);
    cells.put("float", 0.1f);
    cells.put("date", LocalDate.of(2026, 1, 2));
    cells.put("time", LocalTime.of(10, 30));
    cells.put("timestamp", LocalDateTime.of(2026, 1, 2, 10, 30));
    cells.put("instant", Reports.NOW);
    Check labelled =
        column("owner")
            .in(new UUID(1, 2))
            .when(column("total").atLeast(0.5))
            .tolerating(percent(0.5))
            .warningAbove(rows(1))
            .named("known owner")
            .tagged("finance")
            .measuring(Dimension.ACCURACY);
    ExpectationResult grouped =
        ExpectationResult.of(
                "t",
                rowCount().atLeast(2).per("shop").perDay("sold_at").asWarning(),
                Verdict.of(
                    false,
                    "1 of 2 groups failed",
                    new Observation(
                        Duration.ofHours(31), Optional.of(new BigDecimal("1.50")), true)))
            .withFailingGroups(
                List.of(
                    new FailingGroup(new Sample(Map.of("shop", 7L)), "1 row", OptionalLong.of(1))));
    return Reports.of(100, List.of(Reports.counted(labelled, 3, new Sample(cells)), grouped));
  }

  @Test
  void twoThresholdsReadBackEqual() {
    try (TestDatabase database = Engine.H2.create()) {
      database.execute("CREATE TABLE t AS SELECT 5 AS n");
      Check graded = column("n").max().atMost(9).warningUnless(column("n").max().atMost(4));

      ValidationReport report = Reports.validate(database, table("t").expect(graded));

      assertThat(report.results().get(0).severity()).isEqualTo(Severity.WARNING);
      assertReadsBack(report);
    }
  }
}
