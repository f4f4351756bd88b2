package dev.assay.contracts.internal.read;

import dev.assay.Check;
import dev.assay.RowExpectation;
import dev.assay.Segment;
import dev.assay.Tolerance;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the implementation of a rule of the engine {@code assay}. */
public final class CustomRule {
  public static final String ENGINE = "assay";
  public static final int VERSION = 1;
  private static final List<String> KEYS =
      List.of(
          "version", "kind", "columns", "arguments", "when", "per", "tolerating", "warningAbove");

  private CustomRule() {}

  /** The check on its own, outside any contract; nothing if it is wrong. */
  public static Optional<Check> check(Node implementation) {
    Diagnostics diagnostics = new Diagnostics("");
    TableResolver none = new TableResolver(List.of(), RunOptions.NONE, Optional.empty(), Set.of());
    return diagnostics.attempt(implementation, () -> check(implementation, diagnostics, none));
  }

  static Check check(Node implementation, Diagnostics diagnostics, TableResolver tables) {
    MappingReader rule = versioned(implementation, diagnostics);
    rule.allowOnly("key", KEYS);
    Check check = CheckFactories.check(new RuleCall(rule, tables)).check();
    for (RowExpectation condition : conditions(rule, "when", tables)) {
      check = check.withCondition(condition.rule());
    }
    for (Node segment : rule.get("per").map(Nodes::oneOrMore).orElse(List.of())) {
      check =
          check.withSegments(
              List.of(
                  segment instanceof Mapping
                      ? new Segment(
                          Nodes.text(
                              MappingReader.of(segment, "per", diagnostics)
                                  .require("day", "a segment"),
                              "day"),
                          Segment.Grain.DAY)
                      : new Segment(Nodes.text(segment, "per"), Segment.Grain.VALUE)));
    }
    check =
        rule.read("tolerating", CustomRule::tolerance)
            .<Check>map(check::withTolerance)
            .orElse(check);
    return rule.read("warningAbove", CustomRule::tolerance)
        .<Check>map(check::withWarningThreshold)
        .orElse(check);
  }

  static MappingReader versioned(Node node, Diagnostics diagnostics) {
    MappingReader section = MappingReader.of(node, "what Assay reads here", diagnostics);
    int version = section.read("version", Nodes::count).orElse(VERSION);
    if (version != VERSION) {
      throw new ReadException(
          node, "this is version " + version + " of Assay's format; this release reads " + VERSION);
    }
    return section;
  }

  static List<RowExpectation> conditions(MappingReader section, String key, TableResolver tables) {
    Diagnostics diagnostics = section.diagnostics();
    return section.get(key).map(Nodes::oneOrMore).orElse(List.of()).stream()
        .flatMap(
            node ->
                diagnostics
                    .attempt(
                        node,
                        () -> RowCheckFactories.rowRule(RuleCall.nested(node, diagnostics, tables)))
                    .stream())
        .toList();
  }

  private static Tolerance tolerance(Node node, String what) {
    Scalar value = Nodes.scalar(node, what);
    String text = value.text().strip();
    Scalar amount = value.withText(text.replaceFirst("(%|rows?)$", ""));
    return text.endsWith("%")
        ? new Tolerance(Nodes.number(amount, what), Tolerance.Unit.PERCENT)
        : new Tolerance(Nodes.number(amount, what), Tolerance.Unit.ROWS);
  }
}
