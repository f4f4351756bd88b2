package dev.assay.testkit;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.opentest4j.TestAbortedException;

/**
 * A suite as JUnit tests: one test for each check, all from one run.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; orders(DataSource dataSource) {
 *   return DynamicChecks.of(Validator.on(dataSource).validate(ORDERS));
 * }
 * </pre>
 */
public final class DynamicChecks {
  private DynamicChecks() {}

  /**
   * A blocking check that did not pass fails its test, and a warning aborts it. A scope without
   * rows is one more failing test, unless the suite may be empty.
   */
  public static Stream<DynamicTest> of(ValidationReport report) {
    return report.suites().stream()
        .flatMap(suite -> tests(suite, report.suites().size() == 1 ? "" : suite.table() + ": "));
  }

  private static Stream<DynamicTest> tests(SuiteResult suite, String prefix) {
    Stream<DynamicTest> checks =
        suite.results().stream()
            .map(result -> dynamicTest(prefix + result.name(), () -> judge(result)));
    DynamicTest hasRows =
        dynamicTest(
            prefix + "has rows",
            () -> {
              throw new AssertionError(
                  "No rows of "
                      + suite.table()
                      + " are in scope. If that is fine, say mayBeEmpty().");
            });
    return suite.isUnexpectedlyEmpty() ? Stream.concat(Stream.of(hasRows), checks) : checks;
  }

  private static void judge(ExpectationResult result) {
    if (result.outcome() == Outcome.WARN) {
      throw new TestAbortedException(ResultAssert.withEvidence(result));
    } else if (result.outcome() != Outcome.PASS) {
      throw new AssertionError(ResultAssert.withEvidence(result));
    }
  }
}
