package dev.assay.cli;

import static java.util.stream.Collectors.toSet;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.contracts.Contract;
import dev.assay.text.Names;
import dev.assay.util.Arguments;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The contracts of a run, and which of their rows and checks it takes. */
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
final class ContractSelection {
  @Parameters(
      arity = "1..*",
      paramLabel = "CONTRACT_OR_FOLDER",
      description = "Data contracts in ODCS YAML, or folders of them.")
  List<Path> paths;

  @Mixin private ContractOptions options;

  @Option(
      names = "--where",
      paramLabel = "SQL",
      description = "Check only these rows of each table.")
  private @Nullable String where;

  @Option(
      names = "--only",
      paramLabel = "TAG",
      description = "Take only the checks that have this tag. Can be repeated.")
  private List<String> tags = new ArrayList<>();

  @Option(
      names = "--connections",
      paramLabel = "N",
      description = "How many tables of a database validate checks at once. The default is 1.")
  int connections = 1;

  @Option(
      names = "--connections-per-table",
      paramLabel = "N",
      description =
          "How many connections share the statements of one table, on PostgreSQL. The default is 1.")
  int connectionsPerTable = 1;

  /**
   * For a report of a run that did not start. A later argument that is no file could be a stray
   * password.
   */
  List<String> names() {
    return paths.stream()
        .filter(path -> path.equals(paths.get(0)) || Files.exists(path))
        .map(path -> Objects.toString(path.getFileName(), path.toString()))
        .toList();
  }

  /** All of them, or none if one has a mistake. */
  List<Contract> read() {
    Arguments.check(connections >= 1, "--connections takes 1 or more, not " + connections);
    Arguments.check(
        connectionsPerTable >= 1,
        "--connections-per-table takes 1 or more, not " + connectionsPerTable);
    return options.read(paths);
  }

  List<Suite> suites(List<Contract> contracts) {
    List<Suite> all = contracts.stream().flatMap(contract -> contract.suites().stream()).toList();
    return (tags.isEmpty() ? all : tagged(all))
        .stream().map(suite -> where == null ? suite : suite.where(where)).toList();
  }

  /** A table without such a check is left out. A tag that no table has is a mistake. */
  private List<Suite> tagged(List<Suite> suites) {
    Set<String> known =
        suites.stream()
            .flatMap(suite -> suite.checks().stream())
            .flatMap(check -> check.tags().stream())
            .collect(toSet());
    for (String tag : tags) {
      Arguments.check(known.contains(tag), Names.miss("tag", tag, known.stream()));
    }
    Predicate<Check> isTagged = check -> !Collections.disjoint(check.tags(), tags);
    return suites.stream()
        .filter(suite -> suite.checks().stream().anyMatch(isTagged))
        .map(
            suite ->
                suite.withoutChecks().expect(suite.checks().stream().filter(isTagged).toList()))
        .toList();
  }
}
