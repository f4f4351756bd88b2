package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.allOf;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.rowCount;

import dev.assay.Check;
import dev.assay.Columns;
import dev.assay.RowExpectation;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.checks.MatchesEcma;
import dev.assay.contracts.internal.checks.QueryTemplate;
import dev.assay.contracts.internal.yaml.Node;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The metrics of version 3.1, the rules of 3.0 and of the Catalyst variant, and SQL rules. */
final class LibraryRules {
  static final List<String> ARGUMENTS =
      List.of("missingValues", "validValues", "pattern", "properties");
  private static final List<String> METRICS =
      List.of("nullValues", "missingValues", "invalidValues", "duplicateValues", "rowCount");
  private static final List<String> RULES =
      Stream.concat(
              METRICS.stream(),
              Stream.of(
                  "nullCount",
                  "nullCheck",
                  "duplicateCount",
                  "validValues",
                  "countCheck",
                  "minCheck",
                  "maxCheck",
                  "between",
                  "regex",
                  "freshness",
                  "referentialIntegrity",
                  "customSql"))
          .toList();

  private final RuleContext owner;
  private final MappingReader rule;
  private final MappingReader arguments;
  private final CountChecks counts;

  LibraryRules(RuleContext owner, MappingReader rule) {
    this.owner = owner;
    this.rule = rule;
    this.arguments = rule.section("arguments");
    this.counts = new CountChecks(rule);
  }

  List<Check> checks() {
    boolean isMetric = rule.has("metric") || !rule.has("rule");
    String key = isMetric ? "metric" : "rule";
    Node named = rule.require(key, "a library rule");
    String given = Nodes.text(named, key);
    if (!isMetric && WordMatcher.findSimilar(given, RULES).isEmpty()) {
      return unevaluated(
          given, "the standard does not define the rule " + WordMatcher.quoted(given));
    }
    String name = Nodes.word(named, key, isMetric ? METRICS : RULES);
    refuseUnused(name);
    return switch (name) {
      case "nullValues", "nullCount", "nullCheck" ->
          counts.ofRows(owner.requireColumn(named).checks().notNull(), name.equals("nullCheck"));
      case "missingValues" -> counts.ofRows(present(owner.requireColumn(named)), false);
      case "invalidValues" -> counts.ofRows(valid(owner.requireColumn(named)), false);
      case "duplicateValues", "duplicateCount" -> counts.ofKeys(key());
      case "rowCount" -> counts.of(rowCount());
      case "countCheck" ->
          Threshold.isGiven(rule)
              ? counts.of(rowCount())
              : unevaluated(name, "countCheck gives no bound");
      case "customSql" -> sql();
      case "validValues" ->
          rule.has("validValues") || rule.has("arguments")
              ? counts.ofRows(valid(owner.requireColumn(named)), true)
              : new ValueRules(owner, rule, named).checks(name);
      default -> new ValueRules(owner, rule, named).checks(name);
    };
  }

  List<Check> sql() {
    Node query = rule.require("query", "a SQL rule");
    String sql = owner.tables().rewriteSql(Nodes.text(query, "query"), owner.object());
    return rule.diagnostics()
        .attempt(query, () -> QueryTemplate.of(sql, owner.columns()))
        .map(counts::judged)
        .orElse(List.of());
  }

  private void refuseUnused(String name) {
    List<String> taken =
        switch (name) {
          case "missingValues" -> List.of("missingValues");
          case "invalidValues", "validValues" -> List.of("validValues", "pattern");
          case "duplicateValues", "duplicateCount" -> List.of("properties");
          default -> List.of();
        };
    arguments.allowOnly(name + " argument", taken);
    for (String key : List.of("validValues", "query", "implementation")) {
      if (!taken.contains(key) && !(key.equals("query") && name.equals("customSql"))) {
        rule.get(key)
            .ifPresent(
                node ->
                    rule.diagnostics()
                        .mistake(node, name + " takes no " + WordMatcher.quoted(key)));
      }
    }
  }

  private RowExpectation present(Property property) {
    return arguments
        .get("missingValues")
        .map(listed -> new ColumnValues(property).noneOf(listed))
        .orElseGet(() -> property.checks().notNull());
  }

  private RowExpectation valid(Property property) {
    Optional<Node> listed = arguments.get("validValues").or(() -> rule.get("validValues"));
    if (listed.isEmpty() && arguments.get("pattern").isEmpty()) {
      throw new ReadException(
          rule.node(), "the rule needs \"validValues\" or \"pattern\" under arguments");
    }
    RowExpectation[] parts =
        Stream.concat(
                listed.stream()
                    .flatMap(
                        node ->
                            rule
                                .diagnostics()
                                .attempt(node, () -> new ColumnValues(property).oneOf(node))
                                .stream()),
                arguments
                    .read(
                        "pattern",
                        (node, what) -> MatchesEcma.of(property.column(), Nodes.text(node, what)))
                    .stream())
            .toArray(RowExpectation[]::new);
    // With no part, the mistake has been noted; a stand-in lets the operators be read as well.
    return parts.length == 2
        ? allOf(parts)
        : parts.length == 1 ? parts[0] : property.checks().notNull();
  }

  private Columns key() {
    List<String> listed =
        arguments.texts("properties").stream().map(owner.object()::column).toList();
    List<String> names = listed.isEmpty() ? owner.columns() : listed;
    if (names.isEmpty()) {
      throw new ReadException(
          rule.node(), "duplicates on a table need \"properties\" under arguments");
    }
    return columns(names.toArray(String[]::new));
  }

  private List<Check> unevaluated(String name, String reason) {
    return List.of(rule.diagnostics().unevaluated(rule.node(), owner.columns(), name, reason));
  }
}
