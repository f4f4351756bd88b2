package dev.assay.profile.internal.suggest;

import dev.assay.Check;
import dev.assay.Column;
import dev.assay.Expectations;
import dev.assay.SingleExpectation;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Suggestion;
import dev.assay.text.Text;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A check together with the Java that makes it, so that the two change in step. */
record Draft(Check check, String java) {
  /** Fewer values than this show too little to infer from. */
  static final long ENOUGH = 30;

  private static final String AS_WARNING = ".asWarning()";
  private static final List<Integer> ROUND_PERCENTS = List.of(1, 2, 5, 10, 20, 30, 50);

  static Draft of(SingleExpectation expectation, String java) {
    return new Draft(expectation.check(), java);
  }

  /** The draft behind a suggestion, to be judged anew. */
  static Draft of(Suggestion suggestion) {
    String java = suggestion.java();
    return new Draft(
        suggestion.check(),
        java.endsWith(AS_WARNING) ? java.substring(0, java.length() - AS_WARNING.length()) : java);
  }

  /** A check on a column; the call is the Java of the function. */
  static Draft on(ColumnProfile column, Function<Column, SingleExpectation> check, String call) {
    return of(
        check.apply(Expectations.column(column.name())),
        "column(" + JavaSource.literal(column.name()) + ")." + call);
  }

  /** Leaves room for twice the share of exceptions seen, and for the chance in a small count. */
  Optional<Draft> allowing(long exceptions, long rows) {
    if (exceptions == 0) {
      return Optional.of(this);
    }
    double needed = 100 * (2 * exceptions + 3 * Math.sqrt((double) exceptions)) / rows;
    return ROUND_PERCENTS.stream()
        .filter(percent -> percent >= needed)
        .findFirst()
        .map(
            percent ->
                new Draft(
                    check.withTolerance(Expectations.percent(percent)),
                    java + ".tolerating(percent(" + percent + "))"));
  }

  Suggestion blocking(String evidence) {
    return new Suggestion(check, java, evidence);
  }

  Suggestion warning(String evidence) {
    return new Suggestion(check.asWarning(), java + AS_WARNING, evidence);
  }

  /** As in "none of 500 values" and "3 of 500 values". */
  static String share(long part, long whole, String noun) {
    return (part == 0 ? "none" : Text.number(part)) + " of " + Text.count(whole, noun);
  }
}
