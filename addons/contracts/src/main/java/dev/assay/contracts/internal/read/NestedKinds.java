package dev.assay.contracts.internal.read;

import static dev.assay.addon.Signature.Group.NESTED;

import dev.assay.RowExpectation;
import dev.assay.addon.Signature;
import dev.assay.addon.Signature.Syntax;
import dev.assay.contracts.internal.checks.JsonShape;
import dev.assay.contracts.internal.checks.LogicalType;
import dev.assay.contracts.internal.checks.NestedType;
import java.util.List;
import java.util.function.Function;

/** The row rules on arrays and JSON. */
final class NestedKinds {
  static final List<Signature.Kind<Function<RuleCall, RowExpectation>>> KINDS =
      List.of(
          NESTED
              .onColumn("path", "has a part that meets a rule")
              .of(Kinds::isNested)
              .with(Syntax.TEXT, "Key (one level)", "seats")
              .withCall(Syntax.CALL, "Rule", "nested")
              .reads(call -> call.ruleOn(call.column().path(call.text()))),
          NESTED
              .onColumn("pathIfPresent", "is empty, or has a part that meets a rule")
              .of(Kinds::isNested)
              .with(Syntax.TEXT, "Key (one level)", "plan")
              .withCall(Syntax.CALL, "Rule", "nested")
              .reads(call -> call.ruleOn(call.column().pathIfPresent(call.text()))),
          NESTED
              .onColumn("elements", "has elements that each meet a rule")
              .of(Kinds::isNested)
              .withCall(Syntax.CALL, "Rule", "nested")
              .reads(call -> call.ruleOn(call.column().elements())),
          NESTED
              .onColumn("size", "has a number of elements that meets a rule")
              .of(Kinds::isNested)
              .withCall(Syntax.CALL, "Rule", "nested")
              .reads(call -> call.ruleOn(call.column().size())),
          NESTED
              .onColumn("keys", "has keys that each meet a rule")
              .of(Kinds::isNested)
              .withCall(Syntax.CALL, "Rule", "nested")
              .reads(call -> call.ruleOn(call.column().keys())),
          NESTED
              .onColumn("values", "has values that each meet a rule")
              .of(Kinds::isNested)
              .withCall(Syntax.CALL, "Rule", "nested")
              .reads(call -> call.ruleOn(call.column().values())),
          NESTED
              .onColumn("hasProperty", "has a key")
              .of(Kinds::isNested)
              .with(Syntax.TEXT, "Key (one level)", "id")
              .reads(call -> JsonShape.hasProperty(call.name(), call.text())),
          NESTED
              .onColumn("uniqueItems", "has no element twice")
              .of(Kinds::isNested)
              .reads(call -> JsonShape.uniqueItems(call.name())),
          NESTED
              .onColumn("minItems", "has at least a number of elements")
              .of(Kinds::isNested)
              .notOffered()
              .with(Syntax.COUNT, "Least number", "1")
              .reads(size("minItems")),
          NESTED
              .onColumn("maxItems", "has at most a number of elements")
              .of(Kinds::isNested)
              .notOffered()
              .with(Syntax.COUNT, "Greatest number", "10")
              .reads(size("maxItems")),
          NESTED
              .onColumn("minProperties", "has at least a number of keys")
              .of(Kinds::isNested)
              .with(Syntax.COUNT, "Least number", "1")
              .reads(size("minProperties")),
          NESTED
              .onColumn("maxProperties", "has at most a number of keys")
              .of(Kinds::isNested)
              .with(Syntax.COUNT, "Greatest number", "10")
              .reads(size("maxProperties")),
          NESTED
              .onColumn("isOfType", "is of a type")
              .of(Kinds::isNested)
              .notOffered()
              .withChoice(Syntax.CHOICE, "Type", LogicalType.class)
              .reads(
                  call ->
                      NestedType.of(call.name(), call.constant(call.next(), LogicalType.class))));

  private NestedKinds() {}

  private static Function<RuleCall, RowExpectation> size(String kind) {
    return call -> JsonShape.size(call.name(), kind, call.count());
  }
}
