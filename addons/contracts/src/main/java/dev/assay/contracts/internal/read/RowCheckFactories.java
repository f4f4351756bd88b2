package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.allOf;
import static dev.assay.Expectations.anyOf;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.not;
import static java.util.Map.entry;

import dev.assay.Format;
import dev.assay.RowExpectation;
import dev.assay.contracts.internal.checks.IpVersion;
import dev.assay.contracts.internal.checks.JsonShape;
import dev.assay.contracts.internal.checks.MatchesEcma;
import dev.assay.contracts.internal.checks.NotMissing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The part of the {@link CheckFactories} that can also be a condition. */
final class RowCheckFactories {
  static final Map<String, Function<RuleCall, RowExpectation>> ROW_RULES =
      Map.ofEntries(
          row("notNull", call -> call.column().notNull()),
          row("isNull", call -> call.column().isNull()),
          row("notMissing", call -> NotMissing.of(call.name(), List.of(call.texts()))),
          row("notBlank", call -> call.column().notBlank()),
          row("anyNotNull", call -> call.columns().anyNotNull()),
          row("exactlyOneNotNull", call -> call.columns().exactlyOneNotNull()),
          row("allOrNoneNull", call -> call.columns().allOrNoneNull()),
          row("in", call -> call.column().in(call.values())),
          row("notIn", call -> call.column().notIn(call.values())),
          row("inIgnoringCase", call -> call.column().inIgnoringCase(call.texts())),
          row("notInIgnoringCase", call -> call.column().notInIgnoringCase(call.texts())),
          row("between", call -> call.column().between(call.value(), call.value())),
          row("atLeast", call -> call.column().atLeast(call.operand())),
          row("atMost", call -> call.column().atMost(call.operand())),
          row("greaterThan", call -> call.column().greaterThan(call.operand())),
          row("lessThan", call -> call.column().lessThan(call.operand())),
          row("equalTo", call -> call.column().equalTo(call.operand())),
          row("notEqualTo", call -> call.column().notEqualTo(call.operand())),
          row("within", call -> call.column().within(call.duration(), call.otherColumn())),
          row("finite", call -> call.column().finite()),
          row("decimalPlacesAtMost", call -> call.column().decimalPlacesAtMost(call.count())),
          row("multipleOf", call -> call.column().multipleOf(call.number())),
          row("sumOf", call -> call.column().sumOf(columns(call.texts()), call.number())),
          row(
              "sumOfPresent",
              call -> call.column().sumOfPresent(columns(call.texts()), call.number())),
          row("matches", call -> call.column().matches(call.text())),
          row("matchesEcma", call -> MatchesEcma.of(call.name(), call.text())),
          row("matchesNative", call -> call.column().matchesNative(call.text())),
          row("matchesIgnoringCase", call -> call.column().matchesIgnoringCase(call.text())),
          row("doesNotMatch", call -> call.column().doesNotMatch(call.text())),
          row(
              "doesNotMatchIgnoringCase",
              call -> call.column().doesNotMatchIgnoringCase(call.text())),
          row("lengthBetween", call -> call.column().lengthBetween(call.count(), call.count())),
          row("lengthAtLeast", call -> call.column().lengthAtLeast(call.count())),
          row("lengthAtMost", call -> call.column().lengthAtMost(call.count())),
          row("fitsInBytes", call -> call.column().fitsInBytes(call.count())),
          row("trimmed", call -> call.column().trimmed()),
          row("lowerCase", call -> call.column().lowerCase()),
          row("upperCase", call -> call.column().upperCase()),
          row(
              "hasFormat",
              call -> call.column().hasFormat(call.constant(call.next(), Format.class))),
          row("parsesAsInteger", call -> call.column().parsesAsInteger()),
          row("parsesAsDecimal", call -> call.column().parsesAsDecimal(call.count(), call.count())),
          row("parsesAsDate", call -> call.column().parsesAsDate(call.text())),
          row("parsesAsTimestamp", call -> call.column().parsesAsTimestamp(call.text())),
          row("parsesAsBoolean", call -> call.column().parsesAsBoolean()),
          size("minItems"),
          size("maxItems"),
          size("minProperties"),
          size("maxProperties"),
          row("uniqueItems", call -> JsonShape.uniqueItems(call.name())),
          row("hasProperty", call -> JsonShape.hasProperty(call.name(), call.text())),
          row("ipVersion", call -> IpVersion.of(call.name(), call.count())),
          row("notInFuture", call -> call.column().notInFuture()),
          row("notOlderThan", call -> call.column().notOlderThan(call.duration())),
          row("everyRow", call -> everyRow(call.sql())),
          row("allOf", call -> allOf(rowRules(call))),
          row("anyOf", call -> anyOf(rowRules(call))),
          row("not", call -> not(rowRule(call.call()))));

  private RowCheckFactories() {}

  static RowExpectation rowRule(RuleCall call) {
    return call.to("row rule", ROW_RULES);
  }

  private static Map.Entry<String, Function<RuleCall, RowExpectation>> size(String kind) {
    return row(kind, call -> JsonShape.size(call.name(), kind, call.count()));
  }

  private static RowExpectation[] rowRules(RuleCall call) {
    List<RowExpectation> rules = new ArrayList<>();
    while (call.hasMore()) {
      rules.add(rowRule(call.call()));
    }
    return rules.toArray(RowExpectation[]::new);
  }

  private static Map.Entry<String, Function<RuleCall, RowExpectation>> row(
      String kind, Function<RuleCall, RowExpectation> method) {
    return entry(kind, method);
  }
}
