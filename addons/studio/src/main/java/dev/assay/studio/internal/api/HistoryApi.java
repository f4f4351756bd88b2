package dev.assay.studio.internal.api;

import dev.assay.Severity;
import dev.assay.pipeline.history.CheckRun;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.Violation;
import dev.assay.pipeline.history.Violations;
import dev.assay.report.HtmlReport;
import dev.assay.report.PastRun;
import dev.assay.report.RecordedRuns;
import dev.assay.studio.internal.http.Endpoints;
import dev.assay.studio.internal.http.Outputs;
import java.util.List;
import java.util.Optional;

/** Shows a table's trends and violations, and closes or reopens the latter. */
public final class HistoryApi {
  private static final int MOST_VIOLATIONS = 1_000;

  record Show(String table, boolean withClosed) {}

  /**
   * A table's past.
   *
   * @param trends the address of its dashboard; empty if it has no recorded run
   */
  record Past(
      String trends, long open, List<ViolationView> violations, List<FailingTrend> failingTrends) {}

  record ViolationView(
      String id,
      String check,
      String message,
      String row,
      String firstSeen,
      String lastSeen,
      Severity severity,
      String state,
      String by,
      String note) {}

  record FailingTrend(String check, String name, String message) {}

  enum Action {
    RESOLVE,
    ACCEPT,
    REOPEN,
    ACCEPT_LEVEL
  }

  /** An action on one violation, or on all of a check if the id is empty. */
  record Triage(String table, String check, String id, Action action, String by, String note) {}

  private final Optional<History> history;
  private final Outputs outputs;

  public HistoryApi(Optional<History> history, Outputs outputs) {
    this.history = history;
    this.outputs = outputs;
  }

  public void addTo(Endpoints api) {
    api.add("history", Show.class, (request, job) -> show(request));
    api.add("triage", Triage.class, (request, job) -> triage(history.orElseThrow(), request));
  }

  private Past show(Show request) {
    List<PastRun> runs =
        history
            .filter(History::exists)
            .map(own -> RecordedRuns.of(own, List.of(request.table())))
            .orElse(List.of());
    if (runs.isEmpty()) {
      return new Past("", 0, List.of(), List.of());
    }
    Violations all = history.orElseThrow().violations().ofTable(request.table());
    return new Past(
        outputs.add("html", HtmlReport.ofHistory(runs)::writeTo),
        all.open().count(),
        (request.withClosed() ? all : all.open())
            .list(MOST_VIOLATIONS).stream().map(HistoryApi::view).toList(),
        history.orElseThrow().failingTrends(request.table()).stream()
            .map(run -> new FailingTrend(run.checkId(), run.checkName(), run.message()))
            .toList());
  }

  private static ViolationView view(Violation violation) {
    Optional<Violation.Resolution> closed = violation.resolution();
    String state =
        violation.repairedAt().isPresent()
            ? "repaired"
            : closed.map(how -> how.accepted() ? "accepted" : "resolved").orElse("open");
    return new ViolationView(
        violation.id(),
        violation.code(),
        violation.message(),
        violation.rowKey().orElse(""),
        violation.detectedAt().toString(),
        violation.lastSeenAt().toString(),
        violation.severity(),
        state,
        closed.map(Violation.Resolution::by).orElse(""),
        closed.map(Violation.Resolution::note).orElse(""));
  }

  /** Gives how many it changed. */
  private static long triage(History history, Triage request) {
    Violations ofCheck = history.violations().ofTable(request.table()).withCode(request.check());
    Violations chosen = request.id().isEmpty() ? ofCheck : ofCheck.withId(request.id());
    return switch (request.action()) {
      case RESOLVE -> chosen.resolve(request.by(), request.note());
      case ACCEPT -> chosen.open().accept(request.by(), request.note());
      case REOPEN -> chosen.reopen();
      case ACCEPT_LEVEL -> {
        List<CheckRun> figures =
            history.failingTrends(request.table()).stream()
                .filter(run -> run.checkId().equals(request.check()))
                .toList();
        figures.forEach(figure -> history.acceptLevel(figure, request.by()));
        yield figures.size();
      }
    };
  }
}
