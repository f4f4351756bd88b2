package dev.assay.testkit.internal.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Sample;
import dev.assay.SingleExpectation;
import dev.assay.Status;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A check, and the assertions on its expected result. */
public record Answer(Check check, Consumer<ExpectationResult> requirement) {
  /** Passes, with no failing row. */
  public static Answer passes(SingleExpectation check) {
    return of(check, Status.PASSED)
        .and(result -> assertThat(result.failingRows().orElse(0)).as("%s", result).isZero());
  }

  /** A row or set rule passes, and still reports this many failing rows. */
  public static Answer tolerates(long rows, SingleExpectation check) {
    return of(check, Status.PASSED).counting(OptionalLong.of(rows));
  }

  /** A row or set rule fails on this many rows. */
  public static Answer fails(long rows, SingleExpectation check) {
    return of(check, Status.FAILED).counting(OptionalLong.of(rows));
  }

  /** A rule that has no failing rows fails. */
  public static Answer fails(SingleExpectation check) {
    return of(check, Status.FAILED).counting(OptionalLong.empty());
  }

  /** Cannot run, with a message that holds all of these. */
  public static Answer errs(SingleExpectation check, String... cause) {
    return of(check, Status.ERROR)
        .counting(OptionalLong.empty())
        .and(
            result ->
                assertThat(cause)
                    .allSatisfy(part -> assertThat(result.message()).containsIgnoringCase(part)));
  }

  /** The message, word for word. */
  public Answer saying(String message) {
    return and(result -> assertThat(result.message()).isEqualTo(message));
  }

  /** The samples as they print, in any order. A database may fold names to upper case. */
  public Answer showing(String... samples) {
    return and(
        result ->
            assertThat(result.samples())
                .map(Answer::withLowerCaseNames)
                .containsExactlyInAnyOrder(samples));
  }

  /** Adds any other assertion. */
  public Answer and(Consumer<ExpectationResult> more) {
    return new Answer(check, requirement.andThen(more));
  }

  private static Answer of(SingleExpectation check, Status status) {
    return new Answer(
        check.check(), result -> assertThat(result.status()).as("%s", result).isEqualTo(status));
  }

  private static String withLowerCaseNames(Sample sample) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    sample.values().forEach((name, value) -> values.put(name.toLowerCase(Locale.ROOT), value));
    return new Sample(values).toString();
  }

  private Answer counting(OptionalLong rows) {
    return and(result -> assertThat(result.failingRows()).as("%s", result).isEqualTo(rows));
  }
}
