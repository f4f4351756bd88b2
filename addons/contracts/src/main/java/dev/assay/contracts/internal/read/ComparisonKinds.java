package dev.assay.contracts.internal.read;

import static dev.assay.addon.Signature.Group.STATISTICS;

import dev.assay.Check;
import dev.assay.Statistic;
import dev.assay.addon.Signature;
import dev.assay.addon.Signature.Syntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The comparisons that end a statistic. */
final class ComparisonKinds {
  static final List<Signature.Kind<BiFunction<Statistic, RuleCall, Check>>> KINDS =
      List.of(
          STATISTICS
              .alone("atLeast", "is at least")
              .with(Syntax.VALUE, "Least value", "1")
              .reads(of(Operator.AT_LEAST)),
          STATISTICS
              .alone("atMost", "is at most")
              .with(Syntax.VALUE, "Greatest value", "100")
              .reads(of(Operator.AT_MOST)),
          STATISTICS
              .alone("between", "is between")
              .with(Syntax.VALUE, "Least value", "1")
              .with(Syntax.VALUE, "Greatest value", "100")
              .reads((value, call) -> value.between(call.value(), call.value())),
          STATISTICS
              .alone("equalTo", "is equal to")
              .with(Syntax.VALUE, "Value", "0")
              .reads(of(Operator.EQUAL)),
          STATISTICS
              .alone("greaterThan", "is greater than")
              .with(Syntax.VALUE, "Value", "0")
              .reads(of(Operator.GREATER)),
          STATISTICS
              .alone("lessThan", "is less than")
              .with(Syntax.VALUE, "Value", "100")
              .reads(of(Operator.LESS)),
          STATISTICS
              .alone("notEqualTo", "is not equal to")
              .with(Syntax.VALUE, "Value", "0")
              .reads(of(Operator.NOT_EQUAL)),
          STATISTICS
              .alone("closeTo", "is close to")
              .with(Syntax.NUMBER, "Target", "20")
              .with(Syntax.NUMBER, "Margin", "5")
              .reads((value, call) -> value.closeTo(call.number(), call.number())),
          STATISTICS
              .alone("mustBeBetween", "is strictly between")
              .with(Syntax.NUMBER, "Lower bound", "0")
              .with(Syntax.NUMBER, "Upper bound", "100")
              .reads(of(Operator.BETWEEN)),
          STATISTICS
              .alone("mustNotBeBetween", "is not strictly between")
              .with(Syntax.NUMBER, "Lower bound", "0")
              .with(Syntax.NUMBER, "Upper bound", "100")
              .reads(of(Operator.NOT_BETWEEN)));

  private ComparisonKinds() {}

  static Check compare(Statistic value, RuleCall comparison) {
    Map<String, Function<RuleCall, Check>> methods = new HashMap<>();
    KINDS.forEach(
        each -> methods.put(each.signature().kind(), call -> each.factory().apply(value, call)));
    return comparison.invoke("comparison", methods);
  }

  private static BiFunction<Statistic, RuleCall, Check> of(Operator operator) {
    return (value, call) ->
        operator.judge(
            value,
            operator.takesPair() ? List.of(call.number(), call.number()) : List.of(call.value()));
  }
}
