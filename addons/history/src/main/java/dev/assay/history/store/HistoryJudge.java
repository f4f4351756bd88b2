package dev.assay.history.store;

import dev.assay.ExpectationResult;
import dev.assay.rule.Verdict;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.text.Text;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Evaluates again the results that depend on history: trends, and checks with accepted violations.
 */
public final class HistoryJudge {
  private static final String ACCEPTED = " accepted";

  private HistoryJudge() {}

  /** Whether a check found no failing row, not even one that was accepted. */
  public static boolean foundNoBadRow(ExpectationResult result) {
    return result.failingRows().equals(OptionalLong.of(0)) && !result.message().endsWith(ACCEPTED);
  }

  /** A query that has this unique column of the failing rows that are not accepted. */
  public static Select unaccepted(
      HistoryStore store, Audit audit, ExpectationResult result, Expr column) throws SQLException {
    return FailingKeys.of(store, audit, result).unaccepted(column);
  }

  /**
   * Takes what a {@link Recount} found, which is nothing for an audit on the store's connection.
   */
  public static Audit judge(HistoryStore store, Audit audit, Map<String, Long> recounts)
      throws SQLException {
    if (audit.suite().isEmpty()) {
      return audit;
    }
    List<ExpectationResult> results = new ArrayList<>();
    for (ExpectationResult result : audit.results()) {
      if (result.expectation().rule() instanceof TrendRule rule) {
        results.add(
            rule.judge(result, TrendQueries.baseline(store, audit, result.id(), rule.model())));
      } else {
        long recounted = recounts.getOrDefault(result.id(), 0L);
        results.add(
            FailingKeys.exist(result) && recounted < result.failingRows().orElseThrow()
                ? withoutAccepted(FailingKeys.of(store, audit, result), result, recounted)
                : result);
      }
    }
    return audit.with(results);
  }

  private static ExpectationResult withoutAccepted(
      FailingKeys keys, ExpectationResult result, long recounted) throws SQLException {
    FailingKeys.Counts counts = keys.count();
    if (counts.accepted() == 0) {
      return result;
    }
    // The two counts differ if the table has changed since, or hides rows from this user.
    long newRows =
        Math.max(
            Math.max(counts.unaccepted(), recounted),
            result.failingRows().orElseThrow() - counts.accepted());
    Verdict verdict = result.expectation().judge(newRows, result.checkedRows().orElse(0));
    String message =
        ("%s; %s" + ACCEPTED)
            .formatted(
                newRows == 0 ? "no new failing rows" : Text.count(newRows, "new row"),
                Text.count(counts.accepted(), "row"));
    // Which groups the new rows are in is not known, so the verdict on groups stands.
    Verdict outcome =
        newRows > 0 && !result.expectation().segments().isEmpty() ? result.verdict() : verdict;
    ExpectationResult judged =
        result.withVerdict(verdict.withOutcome(outcome.passed(), outcome.onlyWarns(), message));
    return newRows > 0 ? judged : judged.withSamples(List.of()).withFailingGroups(List.of());
  }
}
