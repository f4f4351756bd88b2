package dev.assay.internal.run;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.addon.CheckRows;
import dev.assay.addon.Database;
import dev.assay.addon.FailingRows;
import dev.assay.internal.plan.BadRowQueries;
import dev.assay.internal.plan.Planner;
import dev.assay.internal.plan.PlanningContext;
import dev.assay.rule.BadRows;
import dev.assay.rule.Measure;
import dev.assay.rule.Readings;
import dev.assay.sql.Expr;
import java.util.List;
import java.util.Optional;

/**
 * Finds a check's rows for an add-on, and where they are stored if that makes reading them cheap.
 */
final class FailingRowsLookup {
  /** Dialects locate the rows of up to 1,000 repeated keys. */
  private static final int MOST_LOCATED = 2_000;

  private FailingRowsLookup() {}

  static Optional<FailingRows> find(
      Database database, PlanningContext run, Suite suite, Check check, long failingRows) {
    // A row's address holds only in the snapshot that gave it.
    int located = run.keepsSnapshot() && failingRows <= MOST_LOCATED ? (int) failingRows : 0;
    PlanningContext context =
        new PlanningContext(
            run.dialect(),
            run.tables(),
            run.definitions(),
            run.now(),
            suite.zone(),
            located,
            run.keepsSnapshot(),
            run.substitution());
    return Planner.planAlone(suite, check, context)
        .filter(planned -> planned.check().id().equals(check.id()))
        .findFirst()
        .flatMap(planned -> planned.failingRows(suite.name()))
        .map(
            found ->
                new FailingRows(
                    found.columns(),
                    found.query(),
                    found
                        .unmasked()
                        .map(rows -> located == 0 ? rows : located(database, rows).orElse(rows))));
  }

  /**
   * Saves the sort of whole rows that selecting repeated keys takes. Empty unless all are found.
   */
  private static Optional<CheckRows> located(Database database, CheckRows rows) {
    List<Measure> measures = rows.bad().count().measures();
    Optional<Expr> locators =
        measures.size() == 1 ? measures.get(0).scan().rowLocators() : Optional.empty();
    if (locators.isEmpty()) {
      return Optional.empty();
    }
    Measure count = measures.get(0);
    Readings found =
        database
            .query(count.scan().select(List.of(count.aggregates().get(0), locators.get())))
            .get(0);
    return found
        .value(1)
        .map(places -> at(database, rows, places.toString()))
        .filter(bad -> size(database, bad) == found.count(0))
        .map(bad -> new CheckRows(rows.checked(), bad, rows.columnsRead()));
  }

  private static BadRows at(Database database, CheckRows rows, String locators) {
    return items ->
        new BadRowQueries(rows.checked(), rows.bad(), items, items, field -> false)
            .samplesAt(locators, database.dialect().strategy());
  }

  private static long size(Database database, BadRows bad) {
    Measure count = bad.count().measures().get(0);
    return database.query(count.scan().select(count.aggregates())).get(0).count(0);
  }
}
