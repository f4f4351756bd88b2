package dev.assay.contracts.internal.write;

import dev.assay.Check;
import dev.assay.Tolerance;
import dev.assay.contracts.internal.read.Operator;
import dev.assay.contracts.internal.yaml.YamlWriter;
import dev.assay.rule.Description;
import dev.assay.rule.RowRule;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Writes the checks that the standard has a metric for, and SQL rules. */
final class StandardRuleWriter {
  /** Inline flags, and properties, which ECMA-262 reads only in its Unicode mode. */
  private static final Pattern JAVA_ONLY = Pattern.compile("\\(\\?[a-zA-Z>-]|\\\\p\\{");

  /** A rule, which goes under its column if it has exactly one. */
  record Written(List<String> columns, Map<String, Object> rule) {
    Written with(Object... keysAndValues) {
      Map<String, Object> more = new LinkedHashMap<>(rule);
      more.putAll(YamlWriter.map(keysAndValues));
      return new Written(columns, more);
    }
  }

  private StandardRuleWriter() {}

  static Optional<Written> of(Check check) {
    Description rule = check.rule().describe();
    Tolerance tolerance = check.tolerance();
    if (rule.kind().equals("unique")) {
      return Optional.of(duplicates(rule).with("mustBe", 0));
    } else if (check.rule() instanceof RowRule) {
      String operator = tolerance.equals(Tolerance.NONE) ? "mustBe" : "mustBeLessOrEqualTo";
      return brokenRows(rule)
          .map(written -> written.with(operator, tolerance.amount()))
          .map(
              written ->
                  tolerance.unit() == Tolerance.Unit.ROWS
                      ? written
                      : written.with("unit", "percent"));
    }
    List<Object> given = rule.arguments();
    if (given.isEmpty()
        || !(given.get(given.size() - 1) instanceof Description limit)
        || !limit.arguments().stream().allMatch(BigDecimal.class::isInstance)) {
      return Optional.empty();
    }
    return Operator.ofKind(limit.kind())
        .flatMap(
            operator ->
                metric(rule)
                    .map(
                        written ->
                            written.with(
                                operator.key(),
                                operator.takesPair()
                                    ? limit.arguments()
                                    : limit.arguments().get(0))));
  }

  /** The pattern, if ECMA-262 could read it. Whether it reads it alike is for the reader to say. */
  static Optional<String> pattern(Description rule) {
    return rule.arguments().stream()
        .findFirst()
        .map(Object::toString)
        .filter(pattern -> rule.kind().equals("matchesEcma") || !JAVA_ONLY.matcher(pattern).find());
  }

  private static Optional<Written> metric(Description value) {
    Optional<Object> first = value.arguments().stream().findFirst();
    Optional<Description> inner =
        first.filter(Description.class::isInstance).map(Description.class::cast);
    return switch (value.kind()) {
      case "rowCount" -> Optional.of(new Written(List.of(), Map.of("metric", "rowCount")));
      case "repeatedKeys" -> Optional.of(duplicates(value));
      case "rowsBreaking" -> inner.flatMap(StandardRuleWriter::brokenRows);
      case "percentOfRows" ->
          inner.flatMap(StandardRuleWriter::metric).map(written -> written.with("unit", "percent"));
      case "scalar", "queryTemplate" ->
          first.map(
              sql -> new Written(value.columns(), YamlWriter.map("type", "sql", "query", sql)));
      default -> Optional.empty();
    };
  }

  private static Optional<Written> brokenRows(Description rule) {
    Written invalid = new Written(rule.columns(), Map.of("metric", "invalidValues"));
    Optional<Written> written =
        switch (rule.kind()) {
          case "notNull" ->
              Optional.of(new Written(rule.columns(), Map.of("metric", "nullValues")));
          case "notMissing" ->
              Optional.of(
                  new Written(rule.columns(), Map.of("metric", "missingValues"))
                      .with("arguments", Map.of("missingValues", rule.arguments().get(0))));
          case "in" ->
              rule.arguments().stream()
                  .findFirst()
                  .map(values -> invalid.with("arguments", Map.of("validValues", values)));
          case "matches", "matchesEcma" ->
              pattern(rule).map(pattern -> invalid.with("arguments", Map.of("pattern", pattern)));
          default -> Optional.empty();
        };
    return written.filter(ofOneColumn -> rule.columns().size() == 1);
  }

  private static Written duplicates(Description rule) {
    Written written = new Written(rule.columns(), Map.of("metric", "duplicateValues"));
    return rule.columns().size() == 1
        ? written
        : written.with("arguments", Map.of("properties", rule.columns()));
  }
}
