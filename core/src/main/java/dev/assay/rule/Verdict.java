package dev.assay.rule;

import dev.assay.text.Text;
import java.util.Optional;

/**
 * Whether a check passed, and why.
 *
 * @param onlyWarns whether a failure is a warning, whatever the check's severity
 * @param message safe to log: it never quotes a cell
 * @param observed the value that an aggregate rule judged
 * @param rows the counts that a row or set rule was judged by
 */
public record Verdict(
    boolean passed,
    boolean onlyWarns,
    String message,
    Optional<Observation> observed,
    Optional<Verdict.RowCounts> rows) {
  /** How many of the checked rows failed, and on how many the caller's condition was NULL. */
  public record RowCounts(long failing, long checked, long skipped) {}

  /** A verdict with no value behind it. */
  public static Verdict of(boolean passed, String message) {
    return new Verdict(passed, false, message, Optional.empty(), Optional.empty());
  }

  /** A verdict on a value. */
  public static Verdict of(boolean passed, String message, Observation observed) {
    return new Verdict(passed, false, message, Optional.of(observed), Optional.empty());
  }

  /** The same counts and value, with another outcome. */
  public Verdict withOutcome(boolean passes, boolean warns, String why) {
    return new Verdict(passes, warns, why, observed, rows);
  }

  public Verdict withMessage(String other) {
    return withOutcome(passed, onlyWarns, other);
  }

  /** Hides the observed value, and the message, which may give it away. */
  public Verdict masked() {
    return new Verdict(
        passed, onlyWarns, "the value is masked", Optional.of(Observation.ofCell(Text.MASK)), rows);
  }

  /** Adds the number of skipped rows to the counts and the message, unless it is 0. */
  public Verdict withSkippedRows(long skipped) {
    return skipped == 0
        ? this
        : new Verdict(
            passed,
            onlyWarns,
            message + "; " + Text.count(skipped, "row") + " skipped, where the condition is NULL",
            observed,
            rows.map(counts -> new RowCounts(counts.failing, counts.checked, skipped)));
  }
}
