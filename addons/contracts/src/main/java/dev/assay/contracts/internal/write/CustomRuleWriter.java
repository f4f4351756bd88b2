package dev.assay.contracts.internal.write;

import dev.assay.Check;
import dev.assay.Segment;
import dev.assay.Severity;
import dev.assay.Tolerance;
import dev.assay.contracts.internal.read.CustomRule;
import dev.assay.contracts.internal.yaml.YamlReader;
import dev.assay.contracts.internal.yaml.YamlWriter;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Rule;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Writes any check as the calls of the fluent API that make it. */
public final class CustomRuleWriter {
  private static final Map<Class<?>, String> TYPES =
      Map.of(
          LocalDate.class, "date",
          LocalTime.class, "time",
          LocalDateTime.class, "timestamp",
          Instant.class, "instant",
          UUID.class, "uuid");

  private CustomRuleWriter() {}

  /**
   * A whole entry of {@code quality}.
   *
   * @throws IllegalArgumentException if reading it back would not give the same rule
   */
  public static Map<String, Object> verified(Check check) {
    Optional<Check> read =
        CustomRule.check(YamlReader.read(YamlWriter.block(implementation(check))));
    if (!read.map(Check::id).equals(Optional.of(check.id()))
        || !read.get().rule().describe().equals(check.rule().describe())) {
      throw refusal(List.of(check.name()));
    }
    return labelled(check, body(check), Optional.empty());
  }

  static IllegalArgumentException refusal(List<String> names) {
    return new IllegalArgumentException(
        "a contract holds only built-in checks, so these cannot be written:\n  "
            + String.join("\n  ", names));
  }

  public static Map<String, Object> body(Check check) {
    return YamlWriter.map(
        "type",
        "custom",
        "engine",
        CustomRule.ENGINE,
        "implementation",
        YamlWriter.compact(implementation(check)));
  }

  /** Leaves out the severity and the dimension that a reader assumes. */
  static Map<String, Object> labelled(
      Check check, Map<String, Object> body, Optional<String> comment) {
    Map<String, Object> rule = new LinkedHashMap<>();
    check.givenName().ifPresent(name -> rule.put("name", name));
    check.description().ifPresent(text -> rule.put("description", text));
    rule.putAll(body);
    Dimension dimension = check.dimension();
    // A count of failing rows is read with the dimension of their rule, and not with its own.
    if (dimension != check.rule().dimension()
        || !StandardRuleWriter.columns(check.rule().describe())
            .equals(check.rule().describe().columns())) {
      rule.put(
          "dimension",
          dimension == Dimension.VALIDITY
              ? "conformity"
              : dimension.name().toLowerCase(Locale.ROOT));
    }
    if (check.severity() == Severity.WARNING) {
      rule.put("severity", "warning");
    }
    if (!check.tags().isEmpty()) {
      rule.put("tags", check.tags());
    }
    String first = rule.keySet().iterator().next();
    comment.ifPresent(
        text ->
            rule.computeIfPresent(first, (key, value) -> new YamlWriter.Commented(value, text)));
    return rule;
  }

  static List<Map<String, Object>> calls(List<? extends Rule> rules) {
    return rules.stream().map(rule -> call(rule.describe())).toList();
  }

  public static Map<String, Object> implementation(Check check) {
    // Without a "version", it is version 1.
    Map<String, Object> map = call(CustomRule.written(check.rule()));
    if (!check.conditions().isEmpty()) {
      map.put("when", calls(check.conditions()));
    }
    if (!check.segments().isEmpty()) {
      map.put("per", check.segments().stream().map(CustomRuleWriter::segment).toList());
    }
    if (!check.tolerance().equals(Tolerance.NONE)) {
      map.put("tolerating", tolerance(check.tolerance()));
    }
    check.warningThreshold().ifPresent(threshold -> map.put("warningAbove", tolerance(threshold)));
    return map;
  }

  private static Object segment(Segment segment) {
    return segment.grain() == Segment.Grain.DAY
        ? Map.of("day", segment.column())
        : segment.column();
  }

  private static Object tolerance(Tolerance tolerance) {
    return tolerance.unit() == Tolerance.Unit.ROWS
        ? tolerance.amount()
        : tolerance.amount().toPlainString() + "%";
  }

  public static Map<String, Object> call(Description description) {
    Map<String, Object> call = YamlWriter.map("kind", description.kind());
    if (!description.columns().isEmpty()) {
      call.put("columns", description.columns());
    }
    if (!description.arguments().isEmpty()) {
      call.put("arguments", argument(description.arguments()));
    }
    return call;
  }

  /** What YAML has no type for is a mapping with the type as its one key. */
  private static Object argument(Object value) {
    if (value instanceof Description description) {
      return call(description);
    } else if (value instanceof Collection<?> items) {
      return items.stream().map(CustomRuleWriter::argument).toList();
    } else if (value instanceof Map<?, ?> map) {
      return argument(
          map.entrySet().stream().map(pair -> List.of(pair.getKey(), pair.getValue())).toList());
    } else if (value instanceof Double number && number.isInfinite()) {
      return Map.of("double", value.toString());
    }
    String type = TYPES.get(value.getClass());
    return type == null ? value : Map.of(type, value.toString());
  }
}
