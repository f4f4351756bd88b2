package dev.assay.report.internal.html;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.report.PastRun;
import dev.assay.util.Lists;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The runs of one table, oldest first. The page is about the last.
 *
 * @param suite the last run in full, unless it is known from history alone
 */
public record Timeline(List<PastRun> runs, Optional<SuiteResult> suite) {
  public static final int MOST_RUNS = 60;

  public static List<Timeline> ofLatest(List<PastRun> history) {
    return byTable(history).values().stream()
        .map(runs -> new Timeline(recent(runs), Optional.empty()))
        .toList();
  }

  public static List<Timeline> leadingTo(List<SuiteResult> suites, List<PastRun> history) {
    Map<String, List<PastRun>> byTable = byTable(history);
    return suites.stream()
        .map(suite -> leadingTo(suite, byTable.getOrDefault(suite.table(), List.of())))
        .toList();
  }

  private static Timeline leadingTo(SuiteResult suite, List<PastRun> history) {
    // The history may hold this same run, with its time cut to milliseconds.
    Instant start = suite.startedAt().truncatedTo(ChronoUnit.MILLIS);
    List<PastRun> earlier =
        history.stream().filter(run -> run.startedAt().isBefore(start)).toList();
    List<PastRun> own = PastRun.of(new ValidationReport(List.of(suite)));
    return new Timeline(recent(Lists.plus(earlier, own)), Optional.of(suite));
  }

  PastRun latest() {
    return runs.get(runs.size() - 1);
  }

  private static Map<String, List<PastRun>> byTable(List<PastRun> history) {
    return history.stream()
        .sorted(Comparator.comparing(PastRun::startedAt))
        .collect(groupingBy(PastRun::table, TreeMap::new, toList()));
  }

  private static List<PastRun> recent(List<PastRun> runs) {
    return runs.subList(Math.max(0, runs.size() - MOST_RUNS), runs.size());
  }
}
