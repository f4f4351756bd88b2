package dev.assay.testkit;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.ExpectationResult;
import dev.assay.Status;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractAssert;

/** Assertions on the result of one check. A failure prints it with its samples. */
public final class ResultAssert extends AbstractAssert<ResultAssert, ExpectationResult> {
  ResultAssert(ExpectationResult result) {
    super(result, ResultAssert.class);
  }

  @CanIgnoreReturnValue
  public ResultAssert passed() {
    return require(result -> result.status() == Status.PASSED, "pass");
  }

  /** It found bad data, as a warning or not. */
  @CanIgnoreReturnValue
  public ResultAssert failed() {
    return require(result -> result.status() == Status.FAILED, "fail");
  }

  /** It is an error, whose message holds this text. */
  @CanIgnoreReturnValue
  public ResultAssert couldNotRun(String cause) {
    return require(
        result -> result.status() == Status.ERROR && result.message().contains(cause),
        "be an error that says \"" + cause + "\"");
  }

  /** It counted this many failing rows, tolerated or not. Fails for a check that has no count. */
  @CanIgnoreReturnValue
  public ResultAssert hasFailingRows(long rows) {
    return require(
        result -> result.failingRows().equals(OptionalLong.of(rows)),
        "count " + rows + (rows == 1 ? " failing row" : " failing rows"));
  }

  static String withEvidence(ExpectationResult result) {
    return result
        + Stream.concat(result.failingGroups().stream(), result.samples().stream())
            .map(evidence -> "\n  " + evidence)
            .collect(joining());
  }

  private ResultAssert require(Predicate<ExpectationResult> holds, String expected) {
    isNotNull();
    if (!holds.test(actual)) {
      throw failure("Expected the check to %s, but it is:\n\n%s", expected, withEvidence(actual));
    }
    return this;
  }
}
