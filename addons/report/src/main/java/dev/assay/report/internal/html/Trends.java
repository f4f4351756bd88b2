package dev.assay.report.internal.html;

import dev.assay.Status;
import dev.assay.report.PastRun;
import dev.assay.report.internal.StatusLabel;
import dev.assay.text.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Draws the charts of a table and of its checks from its runs, of which it takes at least two. */
final class Trends {
  /** A suite can hold one rule twice, as a warning and as a blocker, and both have one id. */
  private record CheckKey(String id, int occurrence) {}

  private Trends() {}

  /** For each check of the last run, its chart or none. */
  static List<List<Chart>> ofChecks(List<PastRun> runs) {
    List<Map<CheckKey, PastRun.Result>> results = runs.stream().map(Trends::byKey).toList();
    return results.get(runs.size() - 1).keySet().stream()
        .map(key -> runs.size() < 2 ? List.<Chart>of() : List.of(ofCheck(key, runs, results)))
        .toList();
  }

  private static Chart ofCheck(
      CheckKey key, List<PastRun> runs, List<Map<CheckKey, PastRun.Result>> results) {
    List<Chart.Bar> bars = new ArrayList<>();
    int passes = 0;
    for (int run = 0; run < runs.size(); run++) {
      PastRun.Result result = results.get(run).get(key);
      if (result != null) {
        bars.add(new Chart.Bar(run, StatusLabel.of(result).lowerCase(), result.metric()));
        passes += result.status() == Status.PASSED ? 1 : 0;
      }
    }
    String caption = "Passed in " + passes + " of " + Text.count(bars.size(), "run");
    return Chart.of(caption, runs, bars, BigDecimal.ZERO);
  }

  static List<Chart> ofTable(List<PastRun> runs) {
    if (runs.size() < 2) {
      return List.of();
    }
    List<Chart.Bar> scores = new ArrayList<>();
    List<Chart.Bar> rows = new ArrayList<>();
    for (PastRun run : runs) {
      int i = scores.size();
      String style = StatusLabel.of(run.outcome()).lowerCase();
      scores.add(bar(i, style, Score.counts(run.results().stream()).percentPassed()));
      run.rows().ifPresent(count -> rows.add(bar(i, "neutral", count)));
    }
    Chart passed = Chart.of("Checks passed, %", runs, scores, BigDecimal.valueOf(100));
    return rows.isEmpty()
        ? List.of(passed)
        : List.of(passed, Chart.of("Rows", runs, rows, BigDecimal.ZERO));
  }

  private static Chart.Bar bar(int run, String style, long value) {
    return new Chart.Bar(run, style, Optional.of(BigDecimal.valueOf(value)));
  }

  private static Map<CheckKey, PastRun.Result> byKey(PastRun run) {
    Map<String, Integer> seen = new HashMap<>();
    Map<CheckKey, PastRun.Result> results = new LinkedHashMap<>();
    for (PastRun.Result result : run.results()) {
      results.put(new CheckKey(result.id(), seen.merge(result.id(), 1, Integer::sum)), result);
    }
    return results;
  }
}
