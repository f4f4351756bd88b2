package dev.assay.studio.internal.api;

import dev.assay.ExpectationResult;
import dev.assay.FailingGroup;
import dev.assay.Outcome;
import dev.assay.Sample;
import dev.assay.Severity;
import dev.assay.Status;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report as the page shows it. The id is empty for a preview, which is not kept. */
record RunView(String id, Outcome outcome, List<TableResult> tables) {

  record TableResult(
      String table,
      @Nullable Long rows,
      long millis,
      boolean isEmpty,
      List<String> notes,
      List<Result> results) {}

  record Result(
      String name,
      String description,
      Status status,
      Severity severity,
      String message,
      String observed,
      long failingRows,
      @Nullable Long checkedRows,
      List<Grid> grids) {}

  /** Sample rows or failing groups. A cell is null for NULL. */
  record Grid(List<String> columns, List<List<@Nullable Cell>> rows) {}

  record Cell(String text, boolean isText) {}

  static RunView of(String id, ValidationReport report) {
    return new RunView(id, report.outcome(), report.suites().stream().map(RunView::table).toList());
  }

  private static TableResult table(SuiteResult suite) {
    return new TableResult(
        suite.table(),
        boxed(suite.rows()),
        suite.elapsed().toMillis(),
        suite.isUnexpectedlyEmpty(),
        suite.notes(),
        suite.results().stream().map(RunView::result).toList());
  }

  private static Result result(ExpectationResult result) {
    List<Sample> groups = result.failingGroups().stream().map(RunView::withFinding).toList();
    return new Result(
        result.name(),
        result.expectation().description().orElse(""),
        result.status(),
        result.severity(),
        result.message(),
        observed(result),
        result.failingRows().orElse(0),
        boxed(result.checkedRows()),
        Stream.of(groups, result.samples())
            .filter(rows -> !rows.isEmpty())
            .map(RunView::grid)
            .toList());
  }

  /** A figure that is a cell's value is kept out of the message, which is safe to log. */
  private static String observed(ExpectationResult result) {
    return result
        .observed()
        .map(Text::value)
        .filter(
            text ->
                result.failingRows().isEmpty() && !result.message().replace(",", "").contains(text))
        .map(Text::printable)
        .orElse("");
  }

  static @Nullable Long boxed(OptionalLong number) {
    return number.isPresent() ? number.getAsLong() : null;
  }

  private static Sample withFinding(FailingGroup group) {
    Map<String, @Nullable Object> cells = new LinkedHashMap<>(group.key().values());
    cells.put("(finding)", group.message());
    return new Sample(cells);
  }

  private static Grid grid(List<Sample> rows) {
    List<String> columns =
        rows.stream().flatMap(row -> row.values().keySet().stream()).distinct().toList();
    return new Grid(columns, rows.stream().map(row -> cells(row, columns)).toList());
  }

  private static List<@Nullable Cell> cells(Sample row, List<String> columns) {
    List<@Nullable Cell> cells = new ArrayList<>();
    for (String column : columns) {
      Object value = row.values().getOrDefault(column, "");
      cells.add(
          value == null
              ? null
              : new Cell(
                  Text.printable(Text.value(value)), row.values().get(column) instanceof String));
    }
    return cells;
  }
}
