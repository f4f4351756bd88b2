package dev.assay.cli;

import dev.assay.AssayException;
import dev.assay.pipeline.history.History;
import dev.assay.report.HtmlReport;
import dev.assay.report.PastRun;
import dev.assay.report.RecordedRuns;
import dev.assay.text.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "Draw a dashboard of the recorded runs.")
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
final class HistoryCommand extends DatabaseCommand {

  @Mixin HistoryOptions historyOptions;

  @Parameters(paramLabel = "TABLE", description = "The default is every recorded table.")
  List<String> tables = new ArrayList<>();

  @Option(names = "--html", paramLabel = "FILE", description = "The default is history.html.")
  Path file = Path.of("history.html");

  @Override
  public Integer call() {
    History history = historyOptions.open(this);
    List<String> recorded = history.exists() ? history.tables() : List.of();
    if (recorded.isEmpty()) {
      throw new AssayException("no run is recorded here yet; use assay validate --record");
    }
    tables.forEach(table -> HistoryOptions.requireRecorded(table, recorded));
    List<PastRun> runs = RecordedRuns.of(history, tables.isEmpty() ? recorded : tables);
    FileOutput.write(HtmlReport.ofHistory(runs)::writeTo, file);
    main.terminal.note("Wrote " + Text.count(runs.size(), "run") + " to " + file);
    return ExitCode.PASSED;
  }
}
