package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.aggregate;
import static dev.assay.Expectations.hasColumns;
import static dev.assay.Expectations.hasColumnsInOrder;
import static dev.assay.Expectations.noDuplicateRows;
import static dev.assay.Expectations.noRows;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.rowsBreaking;
import static dev.assay.Expectations.scalar;
import static dev.assay.Expectations.shareBreaking;
import static dev.assay.Expectations.table;
import static dev.assay.Expectations.tableExists;
import static java.util.Map.entry;
import static java.util.stream.Collectors.toSet;

import dev.assay.AggregateExpectation;
import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.SingleExpectation;
import dev.assay.Statistic;
import dev.assay.Suite;
import dev.assay.catalog.TypeFamily;
import dev.assay.contracts.internal.checks.DeclaredType;
import dev.assay.contracts.internal.checks.LogicalType;
import dev.assay.contracts.internal.checks.PercentOfRows;
import dev.assay.contracts.internal.checks.PhysicalType;
import dev.assay.contracts.internal.checks.QueryTemplate;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.rule.ColumnTemplate;
import dev.assay.rule.Metric;
import dev.assay.rule.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The fluent API by its methods' names, which are the kinds of custom rules. */
final class CheckFactories {
  private static final Map<String, Function<RuleCall, Statistic>> STATISTICS =
      Map.ofEntries(
          statistic("rowCount", call -> rowCount()),
          statistic("min", call -> call.column().min()),
          statistic("max", call -> call.column().max()),
          statistic("sum", call -> call.column().sum()),
          statistic("mean", call -> call.column().mean()),
          statistic("standardDeviation", call -> call.column().standardDeviation()),
          statistic("median", call -> call.column().median()),
          statistic("percentile", call -> call.column().percentile(call.number().doubleValue())),
          statistic("distinctCount", call -> call.column().distinctCount()),
          statistic("approximateDistinctCount", call -> call.column().approximateDistinctCount()),
          statistic("nullShare", call -> call.column().nullShare()),
          statistic("shareOf", call -> call.column().shareOf(call.value())),
          statistic("repeatedKeys", call -> call.columns().repeatedKeys()),
          statistic("rowsBreaking", call -> rowsBreaking(RowCheckFactories.rowRule(call.call()))),
          statistic("shareBreaking", call -> shareBreaking(RowCheckFactories.rowRule(call.call()))),
          statistic("percentOfRows", CheckFactories::percentOfRows),
          statistic("aggregate", call -> aggregate(call.sql())),
          statistic("scalar", call -> scalar(call.sql())),
          statistic("queryTemplate", call -> QueryTemplate.of(call.sql(), call.names())));

  private static final Map<String, Function<RuleCall, SingleExpectation>> OTHERS =
      Map.ofEntries(
          other("unique", call -> call.columns().unique()),
          other("uniqueInTable", call -> call.columns().uniqueInTable()),
          other("primaryKey", call -> call.columns().primaryKey()),
          other(
              "noDuplicateRows",
              call ->
                  call.names().isEmpty() ? noDuplicateRows() : call.columns().noDuplicateRows()),
          other("references", CheckFactories::references),
          other("determines", call -> call.columns().determines(call.texts())),
          other("noGaps", call -> call.column().noGaps()),
          other("increasingAlong", call -> call.column().increasingAlong(call.texts())),
          other("neverDecreasingAlong", call -> call.column().neverDecreasingAlong(call.texts())),
          other("noOverlaps", CheckFactories::noOverlaps),
          other("noRows", call -> noRows(call.sql())),
          other("freshWithin", call -> call.column().freshWithin(call.duration())),
          other("containsAll", call -> call.column().containsAll(call.values())),
          other(
              "distributedAs",
              call -> call.column().distributedAs(call.weights(), call.number().doubleValue())),
          other("exists", call -> call.column().exists()),
          other("isAbsent", call -> call.column().isAbsent()),
          other("declaredNotNull", call -> call.column().declaredNotNull()),
          other("hasType", CheckFactories::hasType),
          other(
              "hasLogicalType",
              call ->
                  declared(
                      call,
                      Optional.of(call.constant(call.next(), LogicalType.class)),
                      Optional.empty())),
          other(
              "hasPhysicalType",
              call ->
                  declared(call, Optional.empty(), Optional.of(PhysicalType.parse(call.text())))),
          other("tableExists", call -> tableExists()),
          other("hasColumns", call -> hasColumns(call.texts())),
          other("hasColumnsInOrder", call -> hasColumnsInOrder(call.texts())),
          other("warningUnless", CheckFactories::warningUnless),
          other("each", CheckFactories::each));

  private static final Map<String, Function<RuleCall, ? extends SingleExpectation>> CHECKS =
      checks();

  private CheckFactories() {}

  static SingleExpectation check(RuleCall call) {
    return call.to("kind of check", CHECKS);
  }

  private static Map<String, Function<RuleCall, ? extends SingleExpectation>> checks() {
    Map<String, Function<RuleCall, ? extends SingleExpectation>> all =
        new HashMap<>(RowCheckFactories.ROW_RULES);
    all.putAll(OTHERS);
    STATISTICS.forEach(
        (kind, value) -> all.put(kind, call -> compared(value.apply(call), call.call())));
    return Map.copyOf(all);
  }

  private static Check compared(Statistic value, RuleCall comparison) {
    Map<String, Function<RuleCall, Check>> methods = new HashMap<>();
    for (Operator operator : Operator.values()) {
      methods.put(
          operator.kind(),
          call ->
              operator.judge(
                  value,
                  operator.takesPair()
                      ? List.of(call.number(), call.number())
                      : List.of(call.value())));
    }
    methods.put("between", call -> value.between(call.value(), call.value()));
    methods.put("closeTo", call -> value.closeTo(call.number(), call.number()));
    return comparison.to("comparison", methods);
  }

  private static Statistic percentOfRows(RuleCall call) {
    Metric count = call.call().<Statistic>to("statistic", STATISTICS).metric();
    if (!call.names().equals(count.describe().columns())) {
      throw new IllegalArgumentException("percentOfRows takes the columns of its statistic");
    }
    return Statistic.of(new PercentOfRows(count));
  }

  private static Check warningUnless(RuleCall call) {
    Check blocking = check(call.call()).check();
    if (!call.names().isEmpty() && !call.names().equals(blocking.rule().describe().columns())) {
      throw new IllegalArgumentException("warningUnless takes the columns of its first check");
    }
    if (blocking instanceof AggregateExpectation own
        && check(call.call()) instanceof AggregateExpectation stricter) {
      return own.warningUnless(stricter);
    }
    throw new IllegalArgumentException(
        "warningUnless joins two aggregate rules; for failing rows use warningAbove");
  }

  private static Check references(RuleCall call) {
    Map<String, Function<RuleCall, Suite>> sources =
        Map.of("table", source -> table(source.table()), "query", source -> query(source.sql()));
    Suite parent = call.call().to("parent", sources);
    String[] parentColumns = call.texts();
    for (Node condition :
        call.hasMore() ? Nodes.list(call.next(), "the parent's scope") : List.<Node>of()) {
      parent = parent.where(RowCheckFactories.rowRule(call.inner(condition)));
    }
    if (call.hasMore()) {
      parent = parent.inZone(Nodes.zone(call.next(), "the parent's zone"));
    }
    return call.columns().references(parent, parentColumns);
  }

  private static Check noOverlaps(RuleCall call) {
    return call.names().isEmpty()
        ? Expectations.noOverlaps(call.text(), call.text())
        : call.columns().noOverlaps(call.text(), call.text());
  }

  private static SingleExpectation hasType(RuleCall call) {
    Map<String, Function<RuleCall, TypeFamily>> family =
        Map.of("typeFamily", inner -> inner.constant(inner.next(), TypeFamily.class));
    return call.nextIsCall()
        ? call.column().hasType(call.call().<TypeFamily>to("type", family))
        : call.column().hasType(call.text());
  }

  private static Check declared(
      RuleCall call, Optional<LogicalType> logical, Optional<PhysicalType> physical) {
    return Expectations.check(new DeclaredType(call.name(), logical, physical));
  }

  private static Check each(RuleCall call) {
    String glob = call.text();
    Set<TypeFamily> families =
        Nodes.oneOrMore(call.next()).stream()
            .map(node -> call.constant(node, TypeFamily.class))
            .collect(toSet());
    Rule template = check(call.call()).check().rule();
    return Expectations.check(
        new ColumnTemplate(glob, Set.copyOf(families), template, Optional.empty()));
  }

  private static Map.Entry<String, Function<RuleCall, Statistic>> statistic(
      String kind, Function<RuleCall, Statistic> method) {
    return entry(kind, method);
  }

  private static Map.Entry<String, Function<RuleCall, SingleExpectation>> other(
      String kind, Function<RuleCall, SingleExpectation> method) {
    return entry(kind, method);
  }
}
