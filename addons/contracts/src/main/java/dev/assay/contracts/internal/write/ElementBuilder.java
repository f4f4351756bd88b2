package dev.assay.contracts.internal.write;

import dev.assay.contracts.internal.checks.DeclaredType;
import dev.assay.contracts.internal.checks.LogicalType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table or column that is being written. */
final class ElementBuilder {
  private final String name;
  private final Map<String, Object> values = new HashMap<>();
  private final Map<String, List<Object>> lists = new HashMap<>();
  private final Map<String, Object> options = new LinkedHashMap<>();
  private Optional<LogicalType> type = Optional.empty();

  ElementBuilder(String name) {
    this.name = name;
    values.put("name", name);
  }

  String name() {
    return name;
  }

  Optional<LogicalType> type() {
    return type;
  }

  void declare(DeclaredType declared) {
    type = declared.logical().or(() -> type);
    type.ifPresent(logical -> set("logicalType", logical.toString()));
    declared.physical().ifPresent(physical -> set("physicalType", physical.toString()));
  }

  void set(String key, Object value) {
    values.put(key, value);
  }

  void add(String key, Object item) {
    lists.computeIfAbsent(key, first -> new ArrayList<>()).add(item);
  }

  void describe(String line) {
    values.merge("description", line, (above, below) -> above + "\n" + below);
  }

  /** Sets type options, unless one of them is taken. */
  boolean offer(Map<String, Object> more) {
    boolean free = !more.isEmpty() && Collections.disjoint(options.keySet(), more.keySet());
    if (free) {
      options.putAll(more);
      set("logicalTypeOptions", options);
    }
    return free;
  }

  Map<String, Object> inOrder(List<String> keys) {
    Map<String, Object> all = new HashMap<>(values);
    all.putAll(lists);
    Map<String, Object> ordered = new LinkedHashMap<>();
    keys.forEach(
        key -> Optional.ofNullable(all.get(key)).ifPresent(value -> ordered.put(key, value)));
    return ordered;
  }
}
