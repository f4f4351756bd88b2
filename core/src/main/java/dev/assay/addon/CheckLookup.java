package dev.assay.addon;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.rule.ColumnTemplate;
import dev.assay.text.Names;
import dev.assay.util.Lists;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the check that a person named. Its methods give the suites that have it, each without its
 * other checks, and throw {@link IllegalArgumentException} with the nearest names if none has.
 *
 * @param wanted its name, as a report prints it, or its id
 */
public record CheckLookup(String wanted) {
  /** Without a database, so a selection of columns stands for every check that it may give. */
  public List<Suite> candidates(List<Suite> suites) {
    List<Suite> named = having(suites, this::isWanted);
    return require(named.isEmpty() ? having(suites, CheckLookup::isSelection) : named, suites);
  }

  /**
   * Exactly those that have it.
   *
   * @param expanded calls {@link Database#checks}, which only a selection of columns needs
   */
  public List<Suite> find(List<Suite> suites, Function<Suite, List<Check>> expanded) {
    List<Suite> known =
        candidates(suites).stream()
            .map(
                suite ->
                    suite.checks().stream().allMatch(this::isWanted)
                        ? suite
                        : suite.withoutChecks().expect(expanded.apply(suite)))
            .toList();
    return require(having(known, this::isWanted), Lists.plus(known, suites));
  }

  private boolean isWanted(Check check) {
    return check.name().equals(wanted) || check.id().equals(wanted);
  }

  private static boolean isSelection(Check check) {
    return check.rule() instanceof ColumnTemplate;
  }

  private List<Suite> require(List<Suite> found, List<Suite> among) {
    if (found.isEmpty()) {
      Stream<String> names =
          among.stream().flatMap(suite -> suite.checks().stream()).map(Check::name);
      throw new IllegalArgumentException(Names.miss("check", wanted, names.distinct()));
    }
    return found;
  }

  private static List<Suite> having(List<Suite> suites, Predicate<Check> fits) {
    return suites.stream()
        .filter(suite -> suite.checks().stream().anyMatch(fits))
        .map(suite -> suite.withoutChecks().expect(suite.checks().stream().filter(fits).toList()))
        .toList();
  }
}
