package dev.assay.internal.plan;

import dev.assay.Suite;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.rule.Measure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Everything that a run will ask the database.
 *
 * @param rows the count of the rows in scope, unless no check reads rows
 * @param badRows the count of rows that break any row rule, if it was asked for and can be had
 */
public record SuitePlan(
    Optional<Table> table,
    List<PlannedCheck> checks,
    Optional<Measure> rows,
    Optional<Measure> badRows) {
  /** A plan that sends nothing, because no check can run. */
  public static SuitePlan failed(Suite suite, CheckException cause) {
    return new SuitePlan(
        Optional.empty(),
        suite.checks().stream().map(check -> PlannedCheck.failed(check, cause)).toList(),
        Optional.empty(),
        Optional.empty());
  }

  public Stream<Measure> measures() {
    return Stream.of(
            rows.stream(),
            checks.stream().flatMap(check -> check.measures().stream()),
            badRows.stream())
        .flatMap(part -> part);
  }
}
