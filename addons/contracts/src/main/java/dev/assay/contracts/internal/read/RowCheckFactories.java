package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.allOf;
import static dev.assay.Expectations.anyOf;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.not;
import static dev.assay.addon.Signature.Group.COMBINED;
import static dev.assay.addon.Signature.Group.SQL;

import dev.assay.RowExpectation;
import dev.assay.addon.Signature;
import dev.assay.addon.Signature.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The row rules of {@link CheckFactories}, which can also be conditions. */
final class RowCheckFactories {
  private static final List<Signature.Kind<Function<RuleCall, RowExpectation>>> JOINING =
      List.of(
          COMBINED
              .alone("anyOf", "at least one of several rules holds")
              .withCall(Syntax.CALLS, "Rules", "row")
              .reads(call -> anyOf(rowRules(call))),
          COMBINED
              .alone("allOf", "all of several rules hold")
              .withCall(Syntax.CALLS, "Rules", "row")
              .reads(call -> allOf(rowRules(call))),
          COMBINED
              .alone("not", "a rule does not hold")
              .withCall(Syntax.CALL, "Rule", "row")
              .reads(call -> not(rowRule(call.call()))),
          SQL.alone("everyRow", "every row meets a SQL condition")
              .with(Syntax.SQL, "Condition", "tax <= net * 0.25")
              .reads(call -> everyRow(call.sql())));

  static final List<Signature.Kind<Function<RuleCall, RowExpectation>>> KINDS =
      Stream.of(ValueKinds.KINDS, TextKinds.KINDS, NestedKinds.KINDS, JOINING)
          .flatMap(List::stream)
          .toList();

  static final Map<String, Function<RuleCall, RowExpectation>> ROW_RULES =
      Signature.factories(KINDS);

  private RowCheckFactories() {}

  static RowExpectation rowRule(RuleCall call) {
    return call.invoke("row rule", ROW_RULES);
  }

  private static RowExpectation[] rowRules(RuleCall call) {
    List<RowExpectation> rules = new ArrayList<>();
    while (call.hasMore()) {
      rules.add(rowRule(call.call()));
    }
    return rules.toArray(RowExpectation[]::new);
  }
}
