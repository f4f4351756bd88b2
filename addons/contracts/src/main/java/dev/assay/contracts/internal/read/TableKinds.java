package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.noDuplicateRows;
import static dev.assay.Expectations.noRows;
import static dev.assay.addon.Signature.Group.COMBINED;
import static dev.assay.addon.Signature.Group.KEYS;
import static dev.assay.addon.Signature.Group.SQL;
import static dev.assay.addon.Signature.Group.STATISTICS;
import static dev.assay.addon.Signature.Group.TIME;
import static dev.assay.addon.Signature.Group.VALUES;
import static java.util.stream.Collectors.toSet;

import dev.assay.AggregateExpectation;
import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.SingleExpectation;
import dev.assay.Suite;
import dev.assay.addon.Signature;
import dev.assay.addon.Signature.Syntax;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.ColumnTemplate;
import dev.assay.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The checks that compare rows with one another, or hold other checks. */
final class TableKinds {
  static final List<Signature.Kind<Function<RuleCall, SingleExpectation>>> KINDS =
      List.of(
          KEYS.onColumns("unique", "is unique").reads(call -> call.columns().unique()),
          KEYS.onColumns("primaryKey", "is the key: unique and never empty")
              .reads(call -> call.columns().primaryKey()),
          KEYS.onColumns("references", "refers to a row of another table")
              .with(Syntax.TABLE, "Table", "")
              .with(Syntax.PARENT_COLUMNS, "Columns of that table", "")
              .withCall(Syntax.PARENT_CONDITIONS, "Only its rows where", "row")
              .optionally()
              .reads(TableKinds::references),
          KEYS.onAnyColumns("noDuplicateRows", "no two rows are alike")
              .reads(
                  call ->
                      call.names().isEmpty()
                          ? noDuplicateRows()
                          : call.columns().noDuplicateRows()),
          KEYS.onColumns("uniqueInTable", "is unique, also among rows that are not checked")
              .reads(call -> call.columns().uniqueInTable()),
          KEYS.onColumns("determines", "always goes with the same values of other columns")
              .with(Syntax.COLUMNS, "Other columns", "")
              .reads(call -> call.columns().determines(call.texts())),
          KEYS.onColumn("noGaps", "has no gaps")
              .of(family -> family.isNumber() || family.isPointInTime())
              .reads(call -> call.column().noGaps()),
          KEYS.onColumn("increasingAlong", "increases in the order of other columns")
              .of(Kinds::isOrdered)
              .with(Syntax.COLUMNS, "Columns to order by", "")
              .reads(call -> call.column().increasingAlong(call.texts())),
          KEYS.onColumn("neverDecreasingAlong", "never decreases in the order of other columns")
              .of(Kinds::isOrdered)
              .with(Syntax.COLUMNS, "Columns to order by", "")
              .reads(call -> call.column().neverDecreasingAlong(call.texts())),
          TIME.onColumn("freshWithin", "has a recent newest value")
              .of(TypeFamily::isPointInTime)
              .aggregate()
              .with(Syntax.DURATION, "Greatest age", "24h")
              .reads(call -> call.column().freshWithin(call.duration())),
          TIME.onAnyColumns("noOverlaps", "has periods that do not overlap")
              .with(Syntax.COLUMN, "Start column", "")
              .with(Syntax.COLUMN, "End column", "")
              .reads(TableKinds::noOverlaps),
          VALUES
              .onColumn("containsAll", "has each value of a list")
              .aggregate()
              .with(Syntax.VALUES, "Values", "")
              .reads(call -> call.column().containsAll(call.values())),
          STATISTICS
              .onColumn("distributedAs", "has values in given proportions")
              .aggregate()
              .with(Syntax.WEIGHTS, "Values and their weights", "")
              .with(Syntax.NUMBER, "Greatest distance, from 0 to 1", "0.1")
              .reads(
                  call -> call.column().distributedAs(call.weights(), call.number().doubleValue())),
          COMBINED
              .alone("warningUnless", "one limit blocks, and a stricter one warns")
              .aggregate()
              .withCall(Syntax.CALL, "Rule that blocks", "aggregate")
              .withCall(Syntax.CALL, "Rule that warns", "aggregate")
              .reads(TableKinds::warningUnless),
          COMBINED
              .alone("each", "each column of a name or type meets a rule")
              .with(Syntax.TEXT, "Column names, with * for any text", "*_at")
              .withChoice(Syntax.CHOICES, "Types", TypeFamily.class)
              .withCall(Syntax.CALL, "Rule", "each")
              .reads(TableKinds::each),
          SQL.alone("noRows", "a SQL query finds no rows")
              .taking("tolerance")
              .with(Syntax.SQL, "Query", "SELECT id FROM orders WHERE total < 0")
              .reads(call -> noRows(call.sql())));

  private TableKinds() {}

  private static Check references(RuleCall call) {
    Suite source = CheckFactories.source(call.call(), "parent");
    String[] parentColumns = call.texts();
    Suite parent = CheckFactories.scoped(source, call, "the parent's scope");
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

  private static Check warningUnless(RuleCall call) {
    Check blocking = CheckFactories.check(call.call()).check();
    if (!call.names().isEmpty() && !call.names().equals(blocking.rule().describe().columns())) {
      throw new IllegalArgumentException("warningUnless takes the columns of its first check");
    }
    if (blocking instanceof AggregateExpectation own
        && CheckFactories.check(call.call()) instanceof AggregateExpectation stricter) {
      return own.warningUnless(stricter);
    }
    throw new IllegalArgumentException(
        "warningUnless joins two aggregate rules; for failing rows use warningAbove");
  }

  private static Check each(RuleCall call) {
    String glob = call.text();
    Set<TypeFamily> families =
        Nodes.oneOrMore(call.next()).stream()
            .map(node -> call.constant(node, TypeFamily.class))
            .collect(toSet());
    Rule template = CheckFactories.check(call.call()).check().rule();
    return Expectations.check(
        new ColumnTemplate(glob, Set.copyOf(families), template, Optional.empty()));
  }
}
