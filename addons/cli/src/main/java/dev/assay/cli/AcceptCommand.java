package dev.assay.cli;

import dev.assay.pipeline.history.CheckRun;
import dev.assay.pipeline.history.History;
import dev.assay.text.Names;
import dev.assay.text.Text;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "accept",
    description = "Accept the figure that a trend failed on as its new level.")
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
final class AcceptCommand implements Callable<Integer> {
  @ParentCommand Main main;
  @Mixin DatabaseOptions database;
  @Mixin HistoryOptions historyOptions;

  @Parameters(paramLabel = "TABLE", description = "As the history names it.")
  String table;

  @Option(
      names = "--check",
      paramLabel = "NAME",
      description = "The trend's name or id, if several are failing.")
  @Nullable String check;

  @Option(
      names = "--by",
      paramLabel = "NAME",
      description = "For the record. The default is your login name.")
  String by = System.getProperty("user.name");

  @Override
  public Integer call() {
    History history = historyOptions.open(database, main.terminal);
    List<String> recorded = history.tables();
    if (!recorded.contains(table)) {
      throw new IllegalArgumentException(Names.miss("recorded table", table, recorded.stream()));
    }
    for (CheckRun figure : chosen(history.failingTrends(table))) {
      history.acceptLevel(figure, by);
      main.terminal.print(
          Text.printable(
              "Accepted as the new level of " + figure.checkName() + ": " + figure.message()));
    }
    return ExitCode.PASSED;
  }

  /** A trend can be failing both on the table and on the rows staged for it. */
  private List<CheckRun> chosen(List<CheckRun> failing) {
    List<String> names = failing.stream().map(CheckRun::checkName).distinct().toList();
    if (failing.isEmpty()) {
      throw new IllegalArgumentException("no trend of " + table + " is failing");
    } else if (check == null && names.size() > 1) {
      throw new IllegalArgumentException(
          "several trends are failing; name one with --check: " + Text.list(names));
    }
    List<CheckRun> chosen =
        failing.stream()
            .filter(
                run ->
                    check == null || check.equals(run.checkName()) || check.equals(run.checkId()))
            .toList();
    if (chosen.isEmpty()) {
      throw new IllegalArgumentException(
          Names.miss("failing trend", String.valueOf(check), names.stream()));
    }
    return chosen;
  }
}
