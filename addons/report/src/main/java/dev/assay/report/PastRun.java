package dev.assay.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Severity;
import dev.assay.Status;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.rule.Dimension;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One run of one suite, as much of it as a history keeps. Trend charts are drawn from these.
 *
 * @param table the suite's name
 * @param rows the rows in scope, if they were counted
 */
public record PastRun(
    String table,
    Instant startedAt,
    Outcome outcome,
    OptionalLong rows,
    List<PastRun.Result> results) {

  /**
   * One check's result.
   *
   * @param id identifies the check across runs
   * @param metric the number to draw: see {@link ExpectationResult#metric}
   */
  public record Result(
      String id,
      String name,
      Dimension dimension,
      Status status,
      Severity severity,
      String message,
      Optional<BigDecimal> metric) {

    private static Result of(ExpectationResult result) {
      return new Result(
          result.id(),
          result.name(),
          result.expectation().dimension(),
          result.status(),
          result.severity(),
          result.message(),
          result.metric());
    }
  }

  /** Copies the results. */
  public PastRun {
    results = List.copyOf(results);
  }

  /**
   * What a history keeps of a report. Suites of one name are one run, so that none hides another.
   */
  public static List<PastRun> of(ValidationReport report) {
    return report.suites().stream()
        .collect(groupingBy(SuiteResult::table, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(PastRun::ofOneName)
        .toList();
  }

  private static PastRun ofOneName(List<SuiteResult> suites) {
    SuiteResult first = suites.get(0);
    ValidationReport all = new ValidationReport(suites);
    return new PastRun(
        first.table(),
        first.startedAt(),
        all.outcome(),
        first.rows(),
        all.results().stream().map(Result::of).toList());
  }
}
