package dev.assay.contracts.internal.read;

import static dev.assay.contracts.internal.WordMatcher.notFound;
import static dev.assay.contracts.internal.WordMatcher.quoted;

import dev.assay.Check;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.rule.Dimension;
import dev.assay.util.Lists;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one entry of {@code quality}: picks its type, and sets the name, tags and severity. */
record QualityRule(RuleContext context, MappingReader rule) {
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

  List<Check> checks() {
    // From 3.1 on, the standard's schema refuses these too.
    if (!context.object().isVersionThreeZero()) {
      KnownKeys.RULE.check(rule);
      rule.read("metric", LibraryRules::knownName);
    }
    String type = rule.word("type", TYPES).orElseGet(this::impliedType);
    boolean isOwnFormat =
        type.equals("custom") && rule.node().text("engine").equalsIgnoreCase(CustomRule.ENGINE);
    String words =
        Stream.of("metric", "rule")
            .map(rule.node()::text)
            .filter(word -> !word.isBlank())
            .findFirst()
            .orElse(type + " rule");
    return rule.makes(
        labelled(
            rule.diagnostics()
                .contain(
                    rule.node(),
                    context.columns(),
                    words,
                    isOwnFormat,
                    () -> ofType(type, KnownKeys.RULE.check(rule)))));
  }

  private List<Check> labelled(List<Check> checks) {
    boolean warns = rule.label("severity", QualityRule::warns).orElse(false);
    Optional<Dimension> dimension =
        rule.label("dimension", (node, what) -> dimension(Nodes.word(node, what, DIMENSIONS)));
    List<String> tags =
        rule.label("tags", Nodes::texts).orElse(List.of()).stream()
            .filter(tag -> !tag.isEmpty())
            .map(Nodes::usableName)
            .toList();
    Optional<String> name =
        rule.label("name").or(() -> rule.label("id")).filter(given -> !given.isEmpty());
    return checks.stream()
        .map(check -> check.describedAs(rule.description()))
        .map(check -> warns ? check.asWarning() : check)
        .map(check -> dimension.map(check::measuring).orElse(check).withTags(tags))
        .map(
            check ->
                name.map(given -> checks.size() == 1 ? given : given + ": " + check.name())
                    .map(Nodes::usableName)
                    .map(check::named)
                    .orElse(check))
        .toList();
  }

  private List<Check> ofType(String type, boolean keysAreValid) {
    for (String key : keysOfOtherTypes(type)) {
      if (rule.has(key)) {
        throw rule.error(
            "a " + type + " rule takes no " + quoted(key) + "; make it a rule of its own");
      }
    }
    return switch (type) {
      case "sql" -> new LibraryRules(context, rule).sql();
      case "custom" -> List.of(custom());
      case "text" -> List.of(unevaluated("text rule", "a rule in prose cannot be run").asWarning());
      default ->
          rule.has("metric") || rule.has("rule") || keysAreValid
              ? new LibraryRules(context, rule).checks()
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
    return counts || rule.has("validValues") || rule.has("implementation") ? "library" : "text";
  }

  private Check custom() {
    String engine = rule.requireText("engine", "a custom rule");
    Node implementation = rule.require("implementation", "a custom rule");
    if (!engine.equalsIgnoreCase(CustomRule.ENGINE)) {
      return unevaluated(engine + " rule", "the rule is for the engine " + quoted(engine));
    } else if (Threshold.isGiven(rule)) {
      throw rule.error("a custom rule takes no operator; its implementation says all");
    }
    return CustomRule.check(implementation, rule.diagnostics(), context.tables());
  }

  private Check unevaluated(String words, String reason) {
    return context.unevaluated(rule, rule.label("description").orElse(words), reason);
  }

  /** Severity is free text. Any word that is not known to mean a warning blocks. */
  private static boolean warns(Node node, String what) {
    String word = Nodes.text(node, what);
    List<String> known = Lists.plus(WARNINGS, ERRORS);
    if (WordMatcher.find(word, known).isEmpty()
        && WordMatcher.findSimilar(word, known).isPresent()) {
      throw new ReadException(node, notFound(what, word, known));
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
