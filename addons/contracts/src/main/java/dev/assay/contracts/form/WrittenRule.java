package dev.assay.contracts.form;

import static java.util.stream.Collectors.joining;

import dev.assay.Check;
import dev.assay.rule.ColumnTemplate;
import dev.assay.rule.Description;
import java.util.List;
import java.util.stream.Stream;

/**
 * One rule of a table, and where it is written.
 *
 * @param paths of the list item or the keys that make it
 */
record WrittenRule(List<List<Object>> paths, List<Check> checks) {
  List<Object> path() {
    return paths.get(0);
  }

  String id() {
    return path().stream().map(Object::toString).collect(joining("/"));
  }

  /** Whether it is an item of the list under this key. */
  boolean isItemOf(String key) {
    List<Object> path = path();
    return path.get(path.size() - 1) instanceof Integer && path.get(path.size() - 2).equals(key);
  }

  List<String> columns() {
    return checks.stream().flatMap(check -> columns(check.rule().describe())).distinct().toList();
  }

  /** Its own columns, else those of the rules that it holds. */
  static Stream<String> columns(Description rule) {
    return rule.columns().isEmpty()
        ? rule.arguments().stream()
            .filter(Description.class::isInstance)
            .flatMap(inner -> columns((Description) inner))
        : rule.columns().stream().filter(name -> !name.equals(ColumnTemplate.PLACEHOLDER));
  }
}
