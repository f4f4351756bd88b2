package dev.assay.contracts.internal.read;

import dev.assay.Check;
import dev.assay.RowExpectation;
import dev.assay.Segment;
import dev.assay.Tolerance;
import dev.assay.addon.CheckFormat;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.Scalar;
import dev.assay.rule.Description;
import dev.assay.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;

/** Reads the implementation of a rule of the engine {@code assay}. */
public final class CustomRule {
  public static final String ENGINE = "assay";
  public static final int VERSION = 1;
  private static final List<String> KEYS =
      List.of(
          "version", "kind", "columns", "arguments", "when", "per", "tolerating", "warningAbove");

  /** The formats of the add-ons that are installed. */
  static final List<CheckFormat> ADD_ONS =
      List.copyOf(
          ServiceLoader.load(CheckFormat.class, CheckFormat.class.getClassLoader()).stream()
              .map(ServiceLoader.Provider::get)
              .toList());

  private CustomRule() {}

  /** The rule's description, with all the arguments that a contract holds. */
  public static Description written(Rule rule) {
    Description own = rule.describe();
    return ADD_ONS.stream()
        .flatMap(format -> format.arguments(rule).stream())
        .findFirst()
        .map(all -> new Description(own.kind(), own.columns(), all, own.text(), own.holdsSql()))
        .orElse(own);
  }

  /** The check on its own, outside any contract; nothing if it is wrong. */
  public static Optional<Check> check(Node implementation) {
    Diagnostics diagnostics = new Diagnostics("");

    return diagnostics.attempt(
        implementation, () -> check(implementation, diagnostics, noTables()));
  }

  /**
   * The check as it runs in a contract with these tables, or else as it is written.
   *
   * @throws IllegalArgumentException with its first mistake
   */
  public static Check require(Node implementation, Optional<TableResolver> tables) {
    Diagnostics diagnostics = new Diagnostics("");
    Optional<Check> check =
        diagnostics.attempt(
            implementation,
            () -> check(implementation, diagnostics, tables.orElseGet(CustomRule::noTables)));
    if (!diagnostics.mistakes().isEmpty()) {
      throw new IllegalArgumentException(diagnostics.mistakes().get(0).message());
    }
    return check.orElseThrow();
  }

  private static TableResolver noTables() {
    return new TableResolver(List.of(), RunOptions.NONE, Optional.empty(), Set.of());
  }

  static Check check(Node implementation, Diagnostics diagnostics, TableResolver tables) {
    MappingReader rule = versioned(implementation, diagnostics);
    rule.allowOnly("key", KEYS);
    Check check = CheckFactories.check(new RuleCall(rule, tables)).check();
    for (RowExpectation condition : conditions(rule, "when", tables)) {
      check = check.withCondition(condition.rule());
    }
    for (Node segment : rule.items("per")) {
      check = check.withSegments(List.of(segment(segment, diagnostics)));
    }
    Optional<Tolerance> tolerance = rule.read("tolerating", CustomRule::tolerance);
    check = tolerance.isPresent() ? check.withTolerance(tolerance.get()) : check;
    Optional<Tolerance> warning = rule.read("warningAbove", CustomRule::tolerance);
    return warning.isPresent() ? check.withWarningThreshold(warning.get()) : check;
  }

  static MappingReader versioned(Node node, Diagnostics diagnostics) {
    MappingReader yaml = MappingReader.of(node, "what Assay reads here", diagnostics);
    int version = yaml.read("version", Nodes::count).orElse(VERSION);
    if (version != VERSION) {
      throw new ReadException(
          node, "this is version " + version + " of Assay's format; this release reads " + VERSION);
    }
    return yaml;
  }

  static List<RowExpectation> conditions(MappingReader yaml, String key, TableResolver tables) {
    Diagnostics diagnostics = yaml.diagnostics();
    return diagnostics.attemptEach(
        yaml.items(key),
        node -> RowCheckFactories.rowRule(RuleCall.nested(node, diagnostics, tables)));
  }

  private static Segment segment(Node node, Diagnostics diagnostics) {
    if (node instanceof Mapping) {
      String column = MappingReader.of(node, "per", diagnostics).requireText("day", "a segment");
      return new Segment(column, Segment.Grain.DAY);
    }
    return new Segment(Nodes.text(node, "per"), Segment.Grain.VALUE);
  }

  private static Tolerance tolerance(Node node, String what) {
    Scalar value = Nodes.scalar(node, what);
    String text = value.text().strip();
    Scalar amount = value.withText(text.replaceFirst("(%|rows?)$", ""));
    Tolerance.Unit unit = text.endsWith("%") ? Tolerance.Unit.PERCENT : Tolerance.Unit.ROWS;
    return new Tolerance(Nodes.number(amount, what), unit);
  }
}
