package dev.assay.contracts.internal.write;

import static dev.assay.contracts.internal.yaml.YamlWriter.with;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.Tolerance;
import dev.assay.contracts.internal.read.Operator;
import dev.assay.contracts.internal.read.ParsedContract;
import dev.assay.contracts.internal.yaml.YamlWriter;
import dev.assay.rule.Description;
import dev.assay.rule.RowRule;
import dev.assay.rule.SetRule;
import dev.assay.sql.Source;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Writes the checks that the standard has a metric for, and SQL rules. */
public final class StandardRuleWriter {
  /** Inline flags, and properties, which ECMA-262 reads only in its Unicode mode. */
  private static final Pattern JAVA_ONLY = Pattern.compile("\\(\\?[a-zA-Z>-]|\\\\p\\{");

  private static final Map<Object, String> RULES_OF_THREE_ZERO =
      Map.of(
          "nullValues",
          "nullCount",
          "invalidValues",
          "validValues",
          "duplicateValues",
          "duplicateCount",
          "rowCount",
          "rowCount");

  private StandardRuleWriter() {}

  /** As {@link #write(Check)}, for a table that is already in a contract. */
  public static Optional<Map<String, Object>> write(Check check, ParsedContract.ParsedTable table) {
    if (!isWholeTable(table.suite())
        || !check.conditions().isEmpty()
        || !check.segments().isEmpty()
        || check.warningThreshold().isPresent()
        || (check.rule() instanceof SetRule && !check.tolerance().equals(Tolerance.NONE))) {
      return Optional.empty();
    }
    return write(check)
        .flatMap(
            keys -> table.object().isVersionThreeZero() ? inThreeZero(keys) : Optional.of(keys));
  }

  static boolean isWholeTable(Suite suite) {
    return suite.source() instanceof Source.Named && suite.scope().isEmpty();
  }

  /** Version 3.0 has other names for some metrics, and no arguments but a list of valid values. */
  private static Optional<Map<String, Object>> inThreeZero(Map<String, Object> keys) {
    Map<String, Object> older = new LinkedHashMap<>();
    for (Map.Entry<String, Object> entry : keys.entrySet()) {
      Object value = entry.getValue();
      if (entry.getKey().equals("metric")) {
        older.put("rule", RULES_OF_THREE_ZERO.getOrDefault(value, ""));
      } else if (entry.getKey().equals("arguments")
          && YamlWriter.plain(value) instanceof Map<?, ?> arguments) {
        older.put("validValues", Objects.requireNonNullElse(arguments.get("validValues"), ""));
      } else {
        older.put(entry.getKey(), value);
      }
    }
    return Optional.of(older).filter(all -> !all.containsValue(""));
  }

  /** The keys of an entry of {@code quality}, if the standard can express the check. */
  static Optional<Map<String, Object>> write(Check check) {
    Description rule = check.rule().describe();
    Tolerance tolerance = check.tolerance();
    if (rule.kind().equals("unique")) {
      return Optional.of(with(duplicates(rule), "mustBe", 0));
    } else if (check.rule() instanceof RowRule) {
      String operator = tolerance.equals(Tolerance.NONE) ? "mustBe" : "mustBeLessOrEqualTo";
      return failingRows(rule)
          .map(keys -> with(keys, operator, tolerance.amount()))
          .map(keys -> tolerance.unit() == Tolerance.Unit.ROWS ? keys : inPercent(keys));
    }
    List<Object> given = rule.arguments();
    if (given.isEmpty()
        || !(given.get(given.size() - 1) instanceof Description limit)
        || !limit.arguments().stream().allMatch(BigDecimal.class::isInstance)) {
      return Optional.empty();
    }
    return Operator.ofKind(limit.kind())
        .flatMap(
            operator -> {
              Object bounds = operator.takesPair() ? limit.arguments() : limit.arguments().get(0);
              return metric(rule).map(keys -> with(keys, operator.key(), bounds));
            });
  }

  /** The columns of a rule that it has written. A count of failing rows has those of its rule. */
  static List<String> columns(Description rule) {
    return rule.kind().matches("rowsBreaking|percentOfRows")
        ? columns((Description) rule.arguments().get(0))
        : rule.columns();
  }

  /** The pattern, if ECMA-262 could read it. Reading it back shows whether it means the same. */
  static Optional<String> pattern(Description rule) {
    return rule.arguments().stream()
        .findFirst()
        .map(Object::toString)
        .filter(pattern -> rule.kind().equals("matchesEcma") || !JAVA_ONLY.matcher(pattern).find());
  }

  private static Optional<Map<String, Object>> metric(Description value) {
    Optional<Object> first = value.arguments().stream().findFirst();
    Optional<Description> inner =
        first.filter(Description.class::isInstance).map(Description.class::cast);
    return switch (value.kind()) {
      case "rowCount" -> Optional.of(Map.of("metric", "rowCount"));
      case "repeatedKeys" -> Optional.of(duplicates(value));
      case "rowsBreaking" -> inner.flatMap(StandardRuleWriter::failingRows);
      case "percentOfRows" ->
          inner.flatMap(StandardRuleWriter::metric).map(StandardRuleWriter::inPercent);
      case "scalar", "queryTemplate" ->
          first.map(sql -> YamlWriter.map("type", "sql", "query", sql));
      default -> Optional.empty();
    };
  }

  private static Optional<Map<String, Object>> failingRows(Description rule) {
    if (rule.columns().size() != 1) {
      return Optional.empty();
    }
    Optional<Object> first = rule.arguments().stream().findFirst();
    return switch (rule.kind()) {
      case "notNull" -> Optional.of(Map.of("metric", "nullValues"));
      case "notMissing" ->
          first.map(values -> withArgument("missingValues", "missingValues", values));
      case "in" -> first.map(values -> withArgument("invalidValues", "validValues", values));
      case "matches", "matchesEcma" ->
          pattern(rule).map(pattern -> withArgument("invalidValues", "pattern", pattern));
      default -> Optional.empty();
    };
  }

  private static Map<String, Object> duplicates(Description rule) {
    return rule.columns().size() == 1
        ? Map.of("metric", "duplicateValues")
        : withArgument("duplicateValues", "properties", rule.columns());
  }

  private static Map<String, Object> withArgument(String metric, String argument, Object value) {
    return YamlWriter.map(
        "metric", metric, "arguments", YamlWriter.compact(Map.of(argument, value)));
  }

  private static Map<String, Object> inPercent(Map<String, Object> keys) {
    return with(keys, "unit", "percent");
  }
}
