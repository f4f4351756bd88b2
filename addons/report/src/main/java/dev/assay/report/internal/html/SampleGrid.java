package dev.assay.report.internal.html;

import dev.assay.ExpectationResult;
import dev.assay.FailingGroup;
import dev.assay.Sample;
import dev.assay.text.Text;
import dev.assay.util.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Sample rows or failing groups as a table. */
record SampleGrid(String caption, List<String> headings, List<Row> rows) {
  record Row(List<Cell> cells) {}

  /** The style tells NULL from the text "NULL", and shows where text starts and ends. */
  record Cell(String style, String content) {}

  static List<SampleGrid> of(ExpectationResult result) {
    List<SampleGrid> grids = new ArrayList<>();
    if (!result.failingGroups().isEmpty()) {
      grids.add(ofGroups(result.failingGroups()));
    }
    if (!result.samples().isEmpty()) {
      grids.add(ofSamples(result.samples(), result.failingRows().orElse(result.samples().size())));
    }
    return grids;
  }

  private static SampleGrid ofSamples(List<Sample> samples, long failing) {
    List<String> columns = columns(samples.stream());
    return new SampleGrid(
        (samples.size() < failing ? Text.number(samples.size()) + " of " : "")
            + Text.count(failing, "failing row"),
        columns,
        samples.stream().map(sample -> new Row(cells(sample, columns))).toList());
  }

  private static SampleGrid ofGroups(List<FailingGroup> groups) {
    List<String> columns = columns(groups.stream().map(FailingGroup::key));
    List<Row> rows = new ArrayList<>();
    for (FailingGroup group : groups) {
      Cell finding = new Cell("prose", group.message());
      rows.add(new Row(Lists.plus(cells(group.key(), columns), List.of(finding))));
    }
    return new SampleGrid("Failing groups", Lists.plus(columns, List.of("finding")), rows);
  }

  private static List<String> columns(Stream<Sample> samples) {
    return samples.flatMap(sample -> sample.values().keySet().stream()).distinct().toList();
  }

  private static List<Cell> cells(Sample sample, List<String> columns) {
    return columns.stream().map(column -> cell(sample, column)).toList();
  }

  private static Cell cell(Sample sample, String column) {
    if (!sample.values().containsKey(column)) {
      return new Cell("prose", "");
    }
    Object value = sample.values().get(column);
    String style = value == null ? "null" : value instanceof String ? "string" : "scalar";
    return new Cell(style, Text.value(value));
  }
}
