package dev.assay.explain.internal;

import dev.assay.ExpectationResult;
import dev.assay.Explanation;
import dev.assay.Suite;
import dev.assay.addon.CheckRows;
import dev.assay.addon.Database;
import dev.assay.addon.FailingRows;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.TableDefinition;
import dev.assay.dialect.Catalog;
import dev.assay.rule.ExternalRule;
import dev.assay.rule.Readings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Explains one failed check in one snapshot: samples, searches, and then counts exactly. */
public final class ExplanationRun {
  /** The evidence that chance rarely reaches in one column, over all its values and ranges. */
  private static final double EVIDENCE_OF_CHANCE = 10;

  private ExplanationRun() {}

  /** Empty if the check has no bad rows of its own table. */
  public static Optional<Explanation> explain(
      Database database, Suite suite, ExpectationResult result) {
    if (database.samples() == 0) {
      throw new CheckException("it takes cell values, and samples are turned off");
    }
    if (result.expectation().rule() instanceof ExternalRule) {
      return Optional.empty();
    }
    return database
        .failingRows(suite, result.expectation(), result.failingRows().orElseThrow())
        .flatMap(FailingRows::unmasked)
        .map(
            rows ->
                explain(
                    database,
                    rows,
                    SearchColumn.of(suite, rows, definition(database, rows)),
                    result))
        .filter(explanation -> explanation.badRows() > 0);
  }

  /** A column's comment may say that it is personal. */
  private static TableDefinition definition(Database database, CheckRows rows) {
    Catalog catalog = database.dialect().catalog();
    return rows.checked()
        .table()
        .name()
        .map(name -> database.read(statements -> catalog.definition(name, statements)))
        .orElse(TableDefinition.EMPTY);
  }

  private static Explanation explain(
      Database database, CheckRows rows, List<SearchColumn> columns, ExpectationResult result) {
    if (columns.isEmpty()) {
      throw new CheckException("every column is sensitive, or of a type that is not searched");
    }
    BadValues values = new BadValues(columns);
    SampleReader reader = new SampleReader(database, rows, columns);
    RowSample sample =
        reader.read(
            result.failingRows().orElseThrow(), result.checkedRows().orElseThrow(), values::add);
    // The bad rows of a set rule come in pairs or more, and a copy is no second witness.
    double threshold =
        (EVIDENCE_OF_CHANCE + Math.log(columns.size()))
            * (rows.bad().condition().isPresent() ? 1 : 2);
    List<List<Condition>> found =
        new CauseSearch(sample, threshold, rows.columnsRead().size() > 1).causes();

    Readings checked = ExactCounts.of(database, rows.checked()::select, found, Optional.empty());
    if (found.isEmpty() && reader.hasAllBadRows()) {
      return new Explanation(
          sample.badRows(),
          Math.max(0, checked.count(0) - sample.badRows()),
          List.of(),
          values.commonestTallied(),
          values.spanTallied());
    }
    Readings bad = ExactCounts.of(database, rows.bad()::select, found, values.time());
    return new Explanation(
        bad.count(0),
        good(checked, bad, 0),
        confirmed(found, checked, bad, threshold),
        reader.hasAllBadRows()
            ? values.commonestTallied()
            : values.commonestIn(database, rows.bad()),
        values
            .time()
            .flatMap(
                column -> values.span(bad.value(found.size() + 1), bad.value(found.size() + 2))));
  }

  /** The causes that still stand out when all rows are counted. */
  private static List<Explanation.Cause> confirmed(
      List<List<Condition>> found, Readings checked, Readings bad, double threshold) {
    Counts all = new Counts((double) bad.count(0), (double) good(checked, bad, 0));
    List<Explanation.Cause> causes = new ArrayList<>();
    for (int i = 1; i <= found.size(); i++) {
      List<Condition> parts = found.get(i - 1);
      Counts counts = new Counts((double) bad.count(i), (double) good(checked, bad, i));
      if (counts.standsOut(all) && counts.evidence(all) > threshold) {
        causes.add(
            new Explanation.Cause(
                parts.stream().map(Condition::text).collect(Collectors.joining(" and ")),
                parts.stream().map(part -> part.column().name()).toList(),
                bad.count(i),
                good(checked, bad, i)));
      }
    }
    return causes;
  }

  private static long good(Readings checked, Readings bad, int index) {
    return Math.max(0, checked.count(index) - bad.count(index));
  }
}
