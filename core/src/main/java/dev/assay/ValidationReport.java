package dev.assay;

import static java.util.stream.Collectors.joining;

import dev.assay.internal.ReportText;
import dev.assay.text.Names;
import dev.assay.util.Arguments;
import java.util.List;

/** The answers to one or more suites. Its {@link #toString} is made for a terminal. */
public record ValidationReport(List<SuiteResult> suites) {
  /** Refuses a report of nothing, which would read as a pass. */
  public ValidationReport {
    suites = List.copyOf(suites);
    Arguments.check(!suites.isEmpty(), "a report needs at least one suite");
  }

  /** Several reports as one. */
  public static ValidationReport combine(List<ValidationReport> reports) {
    return new ValidationReport(
        reports.stream().flatMap(report -> report.suites().stream()).toList());
  }

  /** Whether the outcome is {@link Outcome#PASS} or {@link Outcome#WARN}. */
  public boolean passed() {
    return outcome().compareTo(Outcome.WARN) <= 0;
  }

  public Outcome outcome() {
    return Outcome.worst(suites.stream().map(SuiteResult::outcome));
  }

  /** Every result, in the order in which the checks were declared. */
  public List<ExpectationResult> results() {
    return suites.stream().flatMap(suite -> suite.results().stream()).toList();
  }

  /**
   * The checks that failed or could not run, warnings too, and the blocking ones that were not
   * tried. So it is never empty for a run that did not pass.
   */
  public List<ExpectationResult> failures() {
    return results().stream()
        .filter(
            result ->
                result.status() == Status.NOT_EVALUATED
                    ? result.severity() == Severity.BLOCKING
                    : result.status() != Status.PASSED)
        .toList();
  }

  /**
   * The result of the check with this name or id.
   *
   * @throws IllegalArgumentException if no check has it, or several do
   */
  public ExpectationResult result(String name) {
    List<ExpectationResult> all = results();
    List<ExpectationResult> named =
        all.stream().filter(result -> result.name().equals(name)).toList();
    List<ExpectationResult> found =
        named.isEmpty() ? all.stream().filter(result -> result.id().equals(name)).toList() : named;
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          Names.miss("check", name, all.stream().map(ExpectationResult::name)));
    }
    Arguments.check(
        found.size() == 1,
        found.size() + " checks are called \"" + name + "\"; tell them apart with named()");
    return found.get(0);
  }

  /** Throws {@link ValidationFailedException} unless the run {@link #passed}. */
  public void throwIfFailed() {
    if (!passed()) {
      throw new ValidationFailedException(this);
    }
  }

  /** What did not pass, with counts and no cell value: safe to log. */
  public String summary() {
    return suites.stream().map(ReportText::summary).collect(joining("\n\n"));
  }

  /** Every check, with the samples of those that failed. */
  @Override
  public String toString() {
    return suites.stream().map(ReportText::full).collect(joining("\n\n"));
  }
}
