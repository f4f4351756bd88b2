package dev.assay.cli;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Explanation;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.explain.Explainer;
import dev.assay.text.Names;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "explain", description = "Find what the bad rows of a check have in common.")
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
final class ExplainCommand extends DatabaseCommand {

  @Mixin ContractSelection contracts;
  @Mixin FileOptions data;

  @Option(
      names = "--check",
      required = true,
      paramLabel = "NAME",
      description = "The check's name as the report prints it, or its id.")
  String name;

  @Override
  public Integer call() {
    List<Suite> all = contracts.suites(contracts.read());
    List<Suite> suites =
        all.stream()
            .filter(suite -> suite.checks().stream().anyMatch(this::isNamed))
            .map(
                suite ->
                    suite
                        .withoutChecks()
                        .expect(suite.checks().stream().filter(this::isNamed).toList()))
            .toList();
    if (suites.isEmpty()) {
      throw new IllegalArgumentException(
          Names.miss(
              "check",
              name,
              all.stream().flatMap(suite -> suite.checks().stream()).map(Check::name)));
    }
    return data.isGiven()
        ? data.read(this, all, files -> explain(suites, files.validatorOfReadableRows()))
        : explain(suites, validator());
  }

  private boolean isNamed(Check check) {
    return check.name().equals(name) || check.id().equals(name);
  }

  private int explain(List<Suite> suites, Validator validator) {
    ValidationReport counted =
        validator
            .withSamples(0)
            .withConnectionsPerSuite(contracts.connectionsPerTable)
            .validate(suites, contracts.connections);
    ValidationReport report =
        MessageRewriter.rewrite(Explainer.using(validator).explain(suites, counted));
    for (SuiteResult suite : report.suites()) {
      for (ExpectationResult result : suite.results()) {
        main.terminal.printLine(suite.table() + ": " + result);
        result
            .explanation()
            .map(Explanation::lines)
            .orElse(List.of())
            .forEach(line -> main.terminal.printLine("  " + line));
        if (result.status() == Status.FAILED
            && result.explanation().isEmpty()
            && suite.notes().isEmpty()) {
          main.terminal.note("Only a check that finds bad rows in its own table can be explained.");
        }
      }
      suite.notes().forEach(main.terminal::note);
    }
    return ExitCode.of(report.outcome());
  }
}
