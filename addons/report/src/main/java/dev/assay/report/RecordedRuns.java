package dev.assay.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.assay.pipeline.history.CheckRun;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.Subject;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Reads a history's runs for charts. It alone in this module needs {@code assay-history}. */
public final class RecordedRuns {
  private RecordedRuns() {}

  /**
   * The last {@link HtmlReport#MOST_RUNS} runs of each table, oldest first. A load's staged rows
   * count as a table of their own, such as {@code orders (staged)}.
   *
   * @throws dev.assay.AssayException if the history cannot be read, or does not {@linkplain
   *     History#exists exist}
   */
  public static List<PastRun> of(History history, List<String> tables) {
    return tables.stream().distinct().flatMap(table -> runs(history, table)).toList();
  }

  private static Stream<PastRun> runs(History history, String table) {
    return history.checks(table, HtmlReport.MOST_RUNS).stream()
        .collect(
            groupingBy(
                check -> List.of(check.runId(), check.subject()), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(RecordedRuns::run);
  }

  private static PastRun run(List<CheckRun> checks) {
    CheckRun first = checks.get(0);
    return new PastRun(
        first.table() + (first.subject() == Subject.STAGED ? " (staged)" : ""),
        first.checkedAt(),
        // One run can hold several suites of a table.
        Collections.max(checks.stream().map(CheckRun::runOutcome).toList()),
        first.rowsInScope(),
        checks.stream().map(RecordedRuns::result).toList());
  }

  private static PastRun.Result result(CheckRun check) {
    return new PastRun.Result(
        check.checkId(),
        check.checkName(),
        check.dimension(),
        check.status(),
        check.severity(),
        check.message(),
        check.metric());
  }
}
