package dev.assay.internal;

import static dev.assay.Expectations.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.FailingGroup;
import dev.assay.Outcome;
import dev.assay.Plan;
import dev.assay.Sample;
import dev.assay.Status;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.rule.Observation;
import dev.assay.rule.Verdict;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReportTextTest {
  private static final String FACTS = " (9 rows, 2 bad, 1 statement, 0.5 s)";

  @Test
  void theWorstComesFirstWithItsEvidence() {
    SuiteResult suite =
        suite(
            Stream.of(
                withEvidence("fine", Status.PASSED, 1, Optional.empty()),
                result("late", Status.NOT_EVALUATED),
                ExpectationResult.of(
                    "t", column("a").notNull().named("soft").asWarning(), Status.FAILED, "why"),
                withEvidence("cell", Status.FAILED, 1, Optional.empty()),
                withEvidence("count", Status.FAILED, 1, Optional.of(BigDecimal.ONE))));

    assertThat(suite)
        .hasToString(
            """
            t: FAIL, 3 of 5 checks failed, 1 not evaluated (9 rows, 2 bad, 1 statement, 0.5 s)

              FAILED  cell   why
                        found x\\ny
                        shop=7: 1 row
                        a='b'
              FAILED  count  why
                        shop=7: 1 row
                        a='b'
              SKIPPED late   why
              WARNING soft   why
              PASSED  fine   why""");
  }

  @Test
  void aResultIsOneLine() {
    assertThat(result("a\nb", Status.ERROR)).hasToString("ERROR  a\\nb: why");
  }

  @Test
  void aResultHasTheIdOfItsCheck() {
    assertThat(result("a", Status.ERROR).id()).isEqualTo(column("a").notNull().check().id());
  }

  @Test
  void noRowsWarnUnlessTheSuiteMayBeEmpty() {
    assertThat(ofNoRows(false).toString())
        .startsWith(
            """
            t: WARN, 1 check passed (0 rows, 1 statement, 0.0 s)
            No rows are in scope. If it is fine for the table to be empty, say mayBeEmpty().""");
    assertThat(ofNoRows(true).outcome()).isEqualTo(Outcome.PASS);
  }

  @Test
  void aPlanIsAScriptWithItsCostsInComments() {
    Plan plan =
        new Plan(
            List.of(new Plan.Step("SELECT 1", List.of(), OptionalDouble.of(1234.6))),
            List.of(result("a", Status.ERROR)));

    assertThat(plan).hasToString("-- ERROR  a: why\n\n-- estimated cost 1,235\nSELECT 1;");
  }

  @Test
  void fortyPassesAreListed() {
    assertThat(suite(many(40, Status.PASSED)).toString().lines()).hasSize(42);
  }

  @Test
  void ofMorePassesOnlyThoseWithFailingRowsAreListed() {
    Stream<ExpectationResult> notable =
        Stream.of(
            withEvidence("tolerated", Status.PASSED, 1, Optional.empty()),
            withEvidence("clean", Status.PASSED, 0, Optional.empty()),
            result("broken", Status.ERROR));

    assertThat(suite(Stream.concat(many(39, Status.PASSED), notable)))
        .hasToString(
            """
            t: ERROR, 1 of 42 checks could not run (9 rows, 2 bad, 1 statement, 0.5 s)

              ERROR   broken     why
              PASSED  tolerated  why

              40 more checks passed""");
  }

  @Test
  void aSummaryListsFiftyProblemsAndNoPass() {
    assertThat(summary(many(52, Status.FAILED)))
        .endsWith("\n  FAILED  c49  why\n\n  2 more checks did not pass");
    assertThat(summary(many(2, Status.PASSED))).isEqualTo("t: PASS, 2 checks passed" + FACTS);
  }

  @Test
  void aNameOfOverFiftyCharactersDoesNotWidenTheOthers() {
    assertThat(summary(Stream.of(result("n".repeat(50), Status.ERROR), result("a", Status.ERROR))))
        .endsWith("a" + " ".repeat(51) + "why");
    assertThat(summary(Stream.of(result("n".repeat(51), Status.ERROR), result("a", Status.ERROR))))
        .endsWith("a  why");
  }

  @Test
  void combinedReportsKeepTheirOrderAndTheWorstOutcome() {
    ValidationReport clean = new ValidationReport(List.of(suite(many(1, Status.PASSED))));
    ValidationReport bad = new ValidationReport(List.of(suite(many(1, Status.FAILED))));

    ValidationReport both = ValidationReport.combine(List.of(clean, bad));

    assertThat(both.outcome()).isEqualTo(Outcome.FAIL);
    assertThat(both).hasToString(clean + "\n\n" + bad);
    assertThat(clean).hasToString("t: PASS, 1 check passed" + FACTS + "\n\n  PASSED  c0  why");
  }

  private static SuiteResult ofNoRows(boolean mayBeEmpty) {
    return new SuiteResult(
        "t",
        Instant.EPOCH,
        Duration.ZERO,
        1,
        OptionalLong.of(0),
        mayBeEmpty,
        OptionalLong.empty(),
        List.of(result("a", Status.PASSED)));
  }

  private static String summary(Stream<ExpectationResult> results) {
    return new ValidationReport(List.of(suite(results))).summary();
  }

  private static Stream<ExpectationResult> many(int count, Status status) {
    return IntStream.range(0, count).mapToObj(i -> result("c" + i, status));
  }

  private static ExpectationResult result(String name, Status status) {
    return ExpectationResult.of("t", column("a").notNull().named(name), status, "why");
  }

  private static ExpectationResult withEvidence(
      String name, Status status, long failingRows, Optional<BigDecimal> metric) {
    Verdict verdict =
        new Verdict(
            false,
            false,
            "why",
            Optional.of(Observation.ofCell("x\ny")),
            Optional.of(new Verdict.RowCounts(failingRows, 9, 0))
                .filter(any -> metric.isPresent() || status == Status.PASSED));
    return ExpectationResult.of("t", column("a").notNull().named(name), verdict)
        .withStatus(status)
        .withSamples(List.of(new Sample(Map.of("a", "b"))))
        .withFailingGroups(
            List.of(new FailingGroup(new Sample(Map.of("shop", 7)), "1 row", OptionalLong.of(1))));
  }

  private static SuiteResult suite(Stream<ExpectationResult> results) {
    return new SuiteResult(
        "t",
        Instant.EPOCH,
        Duration.ofMillis(500),
        1,
        OptionalLong.of(9),
        false,
        OptionalLong.of(2),
        results.toList());
  }
}
