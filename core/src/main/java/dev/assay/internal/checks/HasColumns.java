package dev.assay.internal.checks;

import static java.util.stream.Collectors.joining;

import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.rule.Description;
import dev.assay.rule.SchemaRule;
import dev.assay.rule.Verdict;
import dev.assay.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The table has exactly these columns. */
public record HasColumns(List<String> names, boolean inOrder) implements SchemaRule {
  @Override
  public Description describe() {
    return Descriptions.of(inOrder ? "hasColumnsInOrder" : "hasColumns", List.of(), names);
  }

  @Override
  public Verdict judge(Table table) {
    List<String> actual = table.columns().stream().map(TableColumn::name).toList();
    List<String> found = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (String name : names) {
      table
          .findColumn(name)
          .map(TableColumn::name)
          .filter(column -> !found.contains(column))
          .ifPresentOrElse(found::add, () -> missing.add(name));
    }
    // A query can have a name twice, and each mention needs its own match.
    List<String> unexpected = new ArrayList<>(actual);
    found.forEach(unexpected::remove);
    String faults =
        Stream.concat(fault("missing: ", missing), fault("unexpected: ", unexpected))
            .collect(joining("; "));
    if (!faults.isEmpty()) {
      return Verdict.of(false, faults);
    }
    for (int i = 0; inOrder && i < actual.size(); i++) {
      if (!actual.get(i).equals(found.get(i))) {
        return Verdict.of(
            false, "column " + (i + 1) + " is " + actual.get(i) + ", not " + found.get(i));
      }
    }
    return Verdict.of(true, "it has these " + Text.count(actual.size(), "column"));
  }

  private static Stream<String> fault(String label, List<String> names) {
    return names.isEmpty() ? Stream.empty() : Stream.of(label + Text.list(names));
  }
}
