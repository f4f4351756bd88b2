package dev.assay.studio.internal.api;

import dev.assay.Check;
import dev.assay.Explanation;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.contracts.form.ContractDraft;
import dev.assay.explain.Explainer;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.UnrecordedRunException;
import dev.assay.report.FailingRowsCsv;
import dev.assay.report.HtmlReport;
import dev.assay.rule.ExternalRule;
import dev.assay.rule.Rule;
import dev.assay.rule.SchemaRule;
import dev.assay.studio.internal.data.Tables;
import dev.assay.studio.internal.http.Endpoints;
import dev.assay.studio.internal.http.Job;
import dev.assay.studio.internal.http.Outputs;
import dev.assay.studio.internal.http.Recent;
import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Previews a rule, runs a contract, and looks into a run's failures. */
public final class RunApi {
  private static final String TREND_ADVICE = "needs History.validate() or Load.recordingIn()";
  private static final int MOST_RUNS = 10;
  private static final int PREVIEW_ROWS = 5;

  /**
   * One rule to try.
   *
   * @param masked columns that look personal, though the contract may not say so
   */
  record Preview(Draft draft, String ruleId, List<String> masked, boolean isAsked) {}

  record Start(Draft draft, boolean records, boolean isAsked) {}

  /** One result of a run, by the indexes of its table and its check. */
  record Failure(String run, int table, int result) {}

  record Report(String run) {}

  private record Run(List<Suite> suites, ValidationReport report) {}

  private final Drafts drafts;
  private final Tables tables;
  private final Optional<History> history;
  private final Outputs outputs;
  private final UnaryOperator<String> messages;
  private final Recent<Run> runs = new Recent<>(MOST_RUNS, "run", run -> {});

  public RunApi(
      Drafts drafts,
      Tables tables,
      Optional<History> history,
      Outputs outputs,
      UnaryOperator<String> messages) {
    this.drafts = drafts;
    this.tables = tables;
    this.history = history;
    this.outputs = outputs;
    this.messages = messages;
  }

  public void addTo(Endpoints api) {
    api.add("preview", Preview.class, this::preview);
    api.add("run", Start.class, this::run);
    api.add("explain", Failure.class, this::explain);
    api.add("rows", Failure.class, this::rows);
    api.add(
        "report",
        Report.class,
        (request, job) ->
            outputs.add("html", HtmlReport.of(runs.get(request.run()).report())::writeTo));
  }

  private Object preview(Preview request, Job job) {
    ContractDraft contract = drafts.read(request.draft());
    int table = request.draft().table();
    String[] masked = request.masked().toArray(String[]::new);
    List<Suite> rule =
        contract.suites(table, request.ruleId()).stream()
            .map(suite -> masked.length == 0 ? suite : suite.sensitive(masked))
            .toList();
    return tables.read(
        contract.readableSuites(table),
        job,
        reading -> {
          Optional<Estimate> estimate =
              request.isAsked() ? Optional.empty() : Estimate.unlessCheap(rule, reading);
          return estimate.isPresent()
              ? estimate.get()
              : RunView.of("", worded(withSamples(rule, reading), reading.notes()));
        });
  }

  private static ValidationReport withSamples(List<Suite> rule, Tables.Reading reading) {
    return new ValidationReport(
        rule.stream()
            .map(
                suite ->
                    reading.runner().apply(suite, validator -> validator.withSamples(PREVIEW_ROWS)))
            .flatMap(report -> report.suites().stream())
            .toList());
  }

  private Object run(Start request, Job job) {
    List<Suite> suites = drafts.read(request.draft()).suites();
    Optional<Estimate> estimate =
        request.isAsked()
            ? Optional.empty()
            : tables.read(suites, job, reading -> Estimate.unlessCheap(suites, reading));
    if (estimate.isPresent()) {
      return estimate.get();
    }
    Optional<History> recording = history.filter(any -> request.records());
    recording.ifPresent(History::createTables);
    ValidationReport report;
    try {
      report = worded(tables.validate(suites, recording, job), List.of());
    } catch (UnrecordedRunException unrecorded) {
      report =
          worded(
              unrecorded.report(), List.of("The run was not recorded: " + unrecorded.getMessage()));
    }
    return RunView.of(runs.add(new Run(suites, report)), report);
  }

  private List<String> explain(Failure failure, Job job) {
    Run run = runs.get(failure.run());
    SuiteResult table = run.report().suites().get(failure.table());
    ValidationReport one =
        new ValidationReport(
            List.of(
                table
                    .withResults(List.of(table.results().get(failure.result())))
                    .withNotes(List.of())));
    job.report("comparing the bad rows with the good ones");
    SuiteResult explained =
        tables
            .read(
                run.suites(),
                job,
                reading -> Explainer.using(reading.validator()).explain(suiteOf(failure), one))
            .suites()
            .get(0);
    return explained
        .results()
        .get(0)
        .explanation()
        .map(Explanation::lines)
        .orElseGet(
            () ->
                explained.notes().isEmpty()
                    ? List.of("Only a rule that finds bad rows in its own table can be explained.")
                    : explained.notes().stream().map(messages).toList());
  }

  private String rows(Failure failure, Job job) {
    Suite suite = suiteOf(failure);
    Rule rule = suite.checks().get(0).rule();
    Arguments.check(
        !(rule instanceof SchemaRule || rule instanceof ExternalRule),
        "cells that cannot be read are not in the table, so only the first are listed, above");
    job.report("reading the failing rows");
    return tables.read(
        runs.get(failure.run()).suites(),
        job,
        reading ->
            outputs.add(
                "csv",
                file ->
                    FailingRowsCsv.of(suite, suite.checks().get(0).id())
                        .writeTo(file, reading.validator())));
  }

  /** The table of a result, with that check alone. */
  private Suite suiteOf(Failure failure) {
    Run run = runs.get(failure.run());
    Arguments.check(
        failure.table() < run.suites().size(),
        "this file has no rules of its own, so its rows cannot be listed");
    Check check =
        run.report().suites().get(failure.table()).results().get(failure.result()).expectation();
    return run.suites().get(failure.table()).withoutChecks().expect(check);
  }

  /** The report with more notes, and with its failures' messages filtered. */
  private ValidationReport worded(ValidationReport report, List<String> notes) {
    return new ValidationReport(
        report.suites().stream()
            .map(
                suite ->
                    suite
                        .withResults(
                            suite.results().stream()
                                .map(
                                    result ->
                                        result.status() == Status.PASSED
                                            ? result
                                            : result.withMessage(
                                                messages.apply(
                                                    result
                                                        .message()
                                                        .replace(
                                                            TREND_ADVICE,
                                                            "needs a recorded run: save, and tick Record under Results"))))
                                .toList())
                        .withNotes(
                            Lists.plus(suite.notes(), notes).stream().map(messages).toList()))
            .toList());
  }
}
