package dev.assay.studio.internal.api;

import dev.assay.AssayException;
import dev.assay.Plan;
import dev.assay.Suite;
import dev.assay.profile.ScanEstimate;
import dev.assay.profile.TableBrowser;
import dev.assay.rule.Rule;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import dev.assay.studio.internal.data.Tables;
import dev.assay.text.Text;
import dev.assay.util.Lists;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the page shows in place of an answer that would take a scan nobody has asked for.
 *
 * @param estimate a line for each table, and one for the cost if the database tells it
 */
record Estimate(List<String> estimate) {

  /** Empty if all of the tables are cheap to scan. */
  static Optional<Estimate> unlessCheap(
      Collection<TableName> tables, TableBrowser catalog, Predicate<ScanEstimate> isCheap) {
    Map<TableName, ScanEstimate> sizes = new LinkedHashMap<>();
    tables.forEach(table -> sizes.computeIfAbsent(table, first -> size(table, catalog)));
    return !sizes.isEmpty() && sizes.values().stream().allMatch(isCheap)
        ? Optional.empty()
        : Optional.of(
            new Estimate(
                sizes.entrySet().stream()
                    .map(size -> line(size.getKey(), size.getValue()))
                    .toList()));
  }

  /** Empty if the suites read only cheap tables, and hold no SQL, which can read anything. */
  static Optional<Estimate> unlessCheap(List<Suite> suites, Tables.Reading reading) {
    List<Plan.Step> steps = steps(suites, reading.validator()::plan);
    if (steps.isEmpty()) {
      return Optional.empty();
    }
    List<TableName> tables = steps.stream().flatMap(step -> step.scans().stream()).toList();
    boolean holdsSql = suites.stream().anyMatch(Estimate::holdsSql);
    return unlessCheap(tables, reading.catalog(), size -> size.isCheap() && !holdsSql)
        .map(sizes -> sizes.withCost(steps(suites, reading.validator()::estimate)))
        .map(sizes -> holdsSql ? sizes.with("It holds SQL, which can read any table.") : sizes);
  }

  /**
   * Unknown for a table that the user may not read, which need not keep the rest from being
   * scanned.
   */
  static ScanEstimate size(TableName table, TableBrowser catalog) {
    try {
      return catalog.estimate(table);
    } catch (AssayException unreadable) {
      return new ScanEstimate(OptionalLong.empty(), false);
    }
  }

  private Estimate withCost(List<Plan.Step> steps) {
    double cost = steps.stream().flatMapToDouble(step -> step.estimatedCost().stream()).sum();
    return with(
        "It takes "
            + Text.count(steps.size(), "statement")
            + (cost > 0
                ? ", at an estimated cost of "
                    + Text.number(Math.round(cost))
                    + " in the database's units."
                : "."));
  }

  private Estimate with(String line) {
    return new Estimate(Lists.with(estimate, line));
  }

  private static String line(TableName table, ScanEstimate size) {
    return table
        + (size.rows().isPresent()
            ? " has about " + Text.count(size.rows().getAsLong(), "row") + "."
            : " is of unknown size.");
  }

  private static List<Plan.Step> steps(List<Suite> suites, Function<Suite, Plan> planner) {
    return suites.stream().map(planner).flatMap(plan -> plan.steps().stream()).toList();
  }

  static boolean holdsSql(Suite suite) {
    Stream<Rule> rules =
        suite.checks().stream()
            .flatMap(check -> Stream.concat(Stream.of(check.rule()), check.conditions().stream()));
    return !(suite.source() instanceof Source.Named)
        || Stream.concat(rules, suite.scope().stream())
            .anyMatch(rule -> rule.describe().holdsSql());
  }
}
