package dev.assay.contracts.form;

import static java.util.Objects.requireNonNull;

import dev.assay.Check;
import dev.assay.contracts.internal.read.Operator;
import dev.assay.contracts.internal.read.ParsedContract;
import dev.assay.contracts.internal.write.CustomRuleWriter;
import dev.assay.contracts.internal.write.StandardRuleWriter;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Patch;
import dev.assay.contracts.internal.yaml.YamlWriter;
import dev.assay.util.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Changes an entry of {@code quality} in its place, and keeps its other keys. */
record QualityEntry(ParsedContract.ParsedTable table, List<Object> path, Mapping entry) {
  private static final List<String> OPERATORS =
      Stream.of(Operator.values()).map(Operator::key).toList();
  private static final List<String> BODY =
      Lists.plus(
          List.of(
              "type",
              "metric",
              "rule",
              "engine",
              "arguments",
              "validValues",
              "query",
              "implementation",
              "unit"),
          OPERATORS);
  private static final Set<String> LABELS = Set.of("name", "description", "severity");

  boolean isCustom() {
    return entry.get("implementation").isPresent();
  }

  /** The keys that no form shows. */
  Map<String, Object> otherKeys() {
    Map<String, Object> others = new LinkedHashMap<>();
    entry
        .entries()
        .forEach(
            (key, value) -> {
              if (!BODY.contains(key) && !LABELS.contains(key)) {
                others.put(key, YamlWriter.printable(value.value()));
              }
            });
    return others;
  }

  /** Whether the standard's keys can say the check. Those that stay the same are not touched. */
  boolean putStandard(Patch patch, Check old, Check check) {
    Optional<Map<String, Object>> written =
        StandardRuleWriter.write(check, table).map(this::inOwnNotation);
    if (isCustom() || written.isEmpty()) {
      return false;
    }
    Map<String, Object> after = written.get();
    Map<String, Object> before =
        StandardRuleWriter.write(old, table).map(this::inOwnNotation).orElse(Map.of());
    if (before.isEmpty()
        || !Stream.of("type", "metric", "rule")
            .allMatch(key -> Objects.equals(before.get(key), after.get(key)))) {
      replaceBody(patch, after);
      return true;
    }
    List<String> limit = Lists.with(OPERATORS, "unit");
    patch.update(
        path, only(before, key -> !limit.contains(key)), only(after, key -> !limit.contains(key)));
    if (!only(before, limit::contains).equals(only(after, limit::contains))) {
      // A SQL rule's unit is only a label.
      boolean sameUnit = Objects.equals(before.get("unit"), after.get("unit"));
      List<String> changing = sameUnit ? OPERATORS : limit;
      patch.replaceKeys(path, changing, only(after, changing::contains));
    }
    return true;
  }

  /** Whether the standard's keys can say the check, which then replace all that it had. */
  boolean replaceByStandard(Patch patch, Check check) {
    Optional<Map<String, Object>> body =
        StandardRuleWriter.write(check, table).filter(keys -> !isCustom());
    body.ifPresent(keys -> replaceBody(patch, keys));
    return body.isPresent();
  }

  /** Changes only the parts of a custom rule that differ. */
  void updateCustom(Patch patch, Check old, Check check) {
    patch.update(
        Lists.with(path, "implementation"),
        CustomRuleWriter.implementation(old),
        CustomRuleWriter.implementation(check));
  }

  void replaceBody(Patch patch, Map<String, Object> body) {
    boolean keepsType = entry.text("type").equalsIgnoreCase("library") && !body.containsKey("type");
    patch.replaceKeys(
        path,
        entry.entries().keySet().stream()
            .filter(key -> BODY.contains(key) && !(keepsType && key.equals("type")))
            .toList(),
        body);
  }

  /** Version 3.0 has the valid values beside the rule's name, and later ones still read that. */
  private Map<String, Object> inOwnNotation(Map<String, Object> keys) {
    Map<String, Object> own = new LinkedHashMap<>(keys);
    if (entry.get("validValues").isPresent()
        && YamlWriter.plain(keys.getOrDefault("arguments", "")) instanceof Map<?, ?> arguments
        && arguments.containsKey("validValues")) {
      own.remove("arguments");
      own.put("validValues", requireNonNull(arguments.get("validValues")));
    }
    return own;
  }

  private static Map<String, Object> only(Map<String, Object> keys, Predicate<String> wanted) {
    Map<String, Object> some = new LinkedHashMap<>(keys);
    some.keySet().removeIf(wanted.negate());
    return some;
  }
}
