package dev.assay.contracts.internal.read;

import dev.assay.Check;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.rule.Dimension;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** One entry of {@code quality}: picks its type, and gives its checks their labels. */
final class QualityRule {
  private static final List<String> TYPES = List.of("library", "sql", "text", "custom");
  private static final List<String> WARNINGS =
      List.of("warning", "warn", "info", "information", "informational", "low", "minor", "trivial");
  private static final List<String> ERRORS =
      List.of("error", "critical", "fatal", "blocker", "blocking", "high", "major", "medium");
  private static final List<String> DIMENSIONS =
      List.of(
          "accuracy",
          "completeness",
          "conformity",
          "consistency",
          "coverage",
          "timeliness",
          "uniqueness",
          "validity");

  private final RuleContext owner;
  private final MappingReader rule;

  QualityRule(RuleContext owner, MappingReader rule) {
    this.owner = owner;
    this.rule = rule;
  }

  List<Check> checks() {
    boolean wellKeyed = KnownKeys.RULE.check(rule);
    boolean warns = rule.read("severity", QualityRule::warns).orElse(false);
    Optional<Dimension> dimension = rule.word("dimension", DIMENSIONS).map(QualityRule::dimension);
    String[] tags = rule.texts("tags").toArray(String[]::new);
    Optional<String> name = rule.text("name").or(() -> rule.text("id"));
    List<Check> checks = ofType(rule.word("type", TYPES).orElseGet(this::impliedType), wellKeyed);
    return checks.stream()
        .map(check -> warns ? check.asWarning() : check)
        .map(check -> dimension.map(check::measuring).orElse(check).tagged(tags))
        .map(
            check ->
                name.map(
                        given ->
                            check.named(checks.size() == 1 ? given : given + ": " + check.name()))
                    .orElse(check))
        .toList();
  }

  private List<Check> ofType(String type, boolean wellKeyed) {
    for (String key : keysOfOtherTypes(type)) {
      if (rule.has(key)) {
        throw new ReadException(
            rule.node(),
            "a "
                + type
                + " rule takes no "
                + WordMatcher.quoted(key)
                + "; make it a rule of its own");
      }
    }
    return switch (type) {
      case "sql" -> new LibraryRules(owner, rule).sql();
      case "custom" -> List.of(custom());
      case "text" -> List.of(unevaluated("text rule", "a rule in prose cannot be run").asWarning());
      default ->
          rule.has("metric") || rule.has("rule") || wellKeyed
              ? new LibraryRules(owner, rule).checks()
              : List.of();
    };
  }

  /** The keys whose check a rule of this type would drop. */
  private static List<String> keysOfOtherTypes(String type) {
    return switch (type) {
      case "sql" -> List.of("metric", "arguments", "validValues", "implementation");
      case "custom" -> List.of("metric", "validValues", "query");
      case "text" ->
          List.of("metric", "rule", "arguments", "validValues", "query", "implementation");
      default -> List.of();
    };
  }

  private String impliedType() {
    if (rule.has("metric") || rule.has("rule")) {
      return "library";
    } else if (rule.has("query") || rule.has("engine")) {
      return rule.has("query") ? "sql" : "custom";
    }
    boolean counts = Threshold.isGiven(rule) || rule.has("arguments");
    return rule.has("description") && !counts ? "text" : "library";
  }

  private Check custom() {
    Node named = rule.require("engine", "a custom rule");
    String engine = Nodes.text(named, "engine");
    Node implementation = rule.require("implementation", "a custom rule");
    if (!engine.equalsIgnoreCase(CustomRule.ENGINE)) {
      return unevaluated(
          engine + " rule", "the rule is for the engine " + WordMatcher.quoted(engine));
    } else if (Threshold.isGiven(rule)) {
      throw new ReadException(
          rule.node(), "a custom rule takes no operator; its implementation says all");
    }
    return CustomRule.check(implementation, rule.diagnostics(), owner.tables());
  }

  private Check unevaluated(String words, String reason) {
    return rule.diagnostics()
        .unevaluated(rule.node(), owner.columns(), rule.text("description").orElse(words), reason);
  }

  /** Severity is free text, and any that is not known to be mild blocks. */
  private static boolean warns(Node node, String what) {
    String word = Nodes.text(node, what);
    List<String> known = Stream.concat(WARNINGS.stream(), ERRORS.stream()).toList();
    if (WordMatcher.find(word, known).isEmpty()
        && WordMatcher.findSimilar(word, known).isPresent()) {
      throw new ReadException(node, WordMatcher.notFound(what, word, known));
    }
    return WordMatcher.find(word, WARNINGS).isPresent();
  }

  private static Dimension dimension(String word) {
    return switch (word) {
      case "conformity" -> Dimension.VALIDITY;
      case "coverage" -> Dimension.COMPLETENESS;
      default -> Dimension.valueOf(word.toUpperCase(Locale.ROOT));
    };
  }
}
