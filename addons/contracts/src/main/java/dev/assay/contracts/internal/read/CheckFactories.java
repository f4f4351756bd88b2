package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.query;
import static dev.assay.Expectations.table;

import dev.assay.SingleExpectation;
import dev.assay.Statistic;
import dev.assay.Suite;
import dev.assay.addon.Signature;
import dev.assay.contracts.internal.yaml.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Builds the check of a custom rule. Its kind is the name of a method of the fluent API. */
final class CheckFactories {
  private static final Map<String, Function<RuleCall, Statistic>> STATISTICS =
      Signature.factories(StatisticKinds.KINDS);

  private static final Map<String, Function<RuleCall, ? extends SingleExpectation>> CHECKS =
      checks();

  private CheckFactories() {}

  static SingleExpectation check(RuleCall call) {
    return call.invoke("kind of check", CHECKS);
  }

  private static Map<String, Function<RuleCall, ? extends SingleExpectation>> checks() {
    Map<String, Function<RuleCall, ? extends SingleExpectation>> all =
        new HashMap<>(RowCheckFactories.ROW_RULES);
    all.putAll(Signature.factories(TableKinds.KINDS));
    all.putAll(Signature.factories(SchemaKinds.KINDS));
    CustomRule.ADD_ONS.forEach(
        format -> all.putAll(AddOnCall.adapted(Signature.factories(format.kinds()))));
    STATISTICS.forEach(
        (kind, value) ->
            all.put(kind, call -> ComparisonKinds.compare(value.apply(call), call.call())));
    return Map.copyOf(all);
  }

  static Statistic statistic(RuleCall call) {
    return call.invoke("statistic", STATISTICS);
  }

  static Suite source(RuleCall call, String what) {
    Map<String, Function<RuleCall, Suite>> sources =
        Map.of("table", source -> table(source.table()), "query", source -> query(source.sql()));
    return call.invoke(what, sources);
  }

  /** The rows that meet the conditions in the call's next argument, if it has one. */
  static Suite scoped(Suite all, RuleCall call, String what) {
    Suite rows = all;
    for (Node condition : call.hasMore() ? Nodes.list(call.next(), what) : List.<Node>of()) {
      rows = rows.where(RowCheckFactories.rowRule(call.inner(condition)));
    }
    return rows;
  }
}
