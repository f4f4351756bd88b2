package dev.assay.history.store;

import dev.assay.ExpectationResult;
import dev.assay.rule.Verdict;
import dev.assay.text.Text;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Judges again the results that depend on the record: trends, and accepted violations. */
public final class HistoryJudge {
  private static final String ACCEPTED = " accepted";

  private HistoryJudge() {}

  /** Whether a check found no failing row, not even one that was accepted. */
  public static boolean foundNoBadRow(ExpectationResult result) {
    return result.failingRows().equals(OptionalLong.of(0)) && !result.message().endsWith(ACCEPTED);
  }

  /** Judges an audit that was made on the store's own connection. */
  public static Audit judge(HistoryStore store, Audit audit) throws SQLException {
    return judge(store, audit, Map.of());
  }

  /** A query that has this column of a result's failing rows, but for the accepted ones. */
  public static String unaccepted(
      HistoryStore store, Audit audit, ExpectationResult result, String column)
      throws SQLException {
    return FailingKeys.of(store, audit, result).unaccepted(column);
  }

  /** Judges any audit, given what a {@link Recount} found. */
  static Audit judge(HistoryStore store, Audit audit, Map<String, Long> recounts)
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
    FailingKeys.Tally tally = keys.tally();
    if (tally.accepted() == 0) {
      return result;
    }
    // The two counts differ if the table has changed since, or hides rows from this user.
    long fresh =
        Math.max(
            Math.max(tally.fresh(), recounted),
            result.failingRows().orElseThrow() - tally.accepted());
    Verdict verdict = result.expectation().judge(fresh, result.checkedRows().orElse(0));
    String message =
        ("%s; %s" + ACCEPTED)
            .formatted(
                fresh == 0 ? "no new failing rows" : Text.count(fresh, "new row"),
                Text.count(tally.accepted(), "row"));
    // Which groups the new rows are in is not known, so the verdict on groups stands.
    Verdict outcome =
        fresh > 0 && !result.expectation().segments().isEmpty() ? result.verdict() : verdict;
    ExpectationResult judged =
        result.withVerdict(verdict.withOutcome(outcome.passed(), outcome.onlyWarns(), message));
    return fresh > 0 ? judged : judged.withSamples(List.of()).withFailingGroups(List.of());
  }
}
