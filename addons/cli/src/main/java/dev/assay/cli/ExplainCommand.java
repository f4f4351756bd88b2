package dev.assay.cli;

import dev.assay.AssayException;
import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Explanation;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.addon.CheckLookup;
import dev.assay.catalog.CheckException;
import dev.assay.explain.Explainer;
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
    List<Suite> suites = new CheckLookup(name).candidates(all);
    return data.isGiven()
        ? data.read(this, all, files -> explain(suites, files.validatorOfReadableRows()))
        : explain(suites, validator());
  }

  private static List<Check> checks(Suite suite, Validator validator) {
    try {
      return validator.inspect(suite.zone(), database -> database.checks(suite));
    } catch (CheckException failure) {
      throw new AssayException(MessageRewriter.rewrite(String.valueOf(failure.getMessage())));
    }
  }

  private int explain(List<Suite> candidates, Validator validator) {
    List<Suite> suites = new CheckLookup(name).find(candidates, suite -> checks(suite, validator));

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
