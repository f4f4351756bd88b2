package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.tableExists;
import static java.util.Map.entry;
import static java.util.stream.Collectors.toSet;

import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.Severity;
import dev.assay.Suite;
import dev.assay.contracts.internal.checks.ValueKind;
import dev.assay.rule.SchemaRule;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns one table of a contract into suites. */
final class SuiteReader {
  private final RuleContext owner;
  private final SchemaObject object;
  private final Diagnostics diagnostics;

  SuiteReader(RuleContext owner) {
    this.owner = owner;
    this.object = owner.object();
    this.diagnostics = object.section.diagnostics();
  }

  List<Suite> suites(List<Check> serviceLevels, boolean runsSql) {
    List<String> key = primaryKey();
    List<Check> ofTable = new ArrayList<>();
    if (!key.isEmpty()) {
      ofTable.add(columns(key.toArray(String[]::new)).primaryKey());
    }
    ofTable.addAll(rules(owner, object.section));
    ofTable.addAll(serviceLevels);
    // A rule that repeats a flag, as nullValues does required, is one check.
    Set<Check> checks = new LinkedHashSet<>();
    Set<String> needed = needed(ofTable);
    object.properties().forEach(property -> checks.addAll(ofColumn(property, needed)));
    checks.addAll(ofTable);
    if (checks.isEmpty()) {
      checks.addAll(tableExists().checks());
    }
    Suite base = new SuiteSettings(owner).suite(key);
    String[] sensitive =
        object.properties().stream()
            .filter(Property::isSensitive)
            .map(Property::column)
            .distinct()
            .toArray(String[]::new);
    base = sensitive.length == 0 ? base : base.sensitive(sensitive);
    return byZone(base, checks).stream()
        .map(suite -> runsSql ? suite : SqlDisabler.off(suite, owner.tables().tableOf(object)))
        .toList();
  }

  private List<Check> ofColumn(Property property, Set<String> neededByTable) {
    MappingReader section = property.section;
    List<Check> checks = new ArrayList<>();
    if (section.flag("required")) {
      checks.addAll(property.checks().notNull().checks());
    }
    if (section.flag("unique")) {
      checks.addAll(property.checks().unique().checks());
    }
    checks.addAll(new TypeOptions(property).checks());
    checks.addAll(rules(owner.of(property), section));
    if (property.type().isDeclared()) {
      checks.add(0, Expectations.check(property.type()));
    } else if (!neededByTable.contains(property.column())
        && !needed(checks).contains(property.column())) {
      checks.addAll(0, property.checks().exists().checks());
    }
    return checks;
  }

  /** The columns without which these checks block a run, so that no other need say they exist. */
  private static Set<String> needed(List<Check> checks) {
    return checks.stream()
        .filter(check -> check.severity() == Severity.BLOCKING)
        .flatMap(check -> check.rule().describe().columns().stream())
        .collect(toSet());
  }

  private List<Check> rules(RuleContext of, MappingReader section) {
    List<Check> checks = new ArrayList<>();
    for (MappingReader each : section.sections("relationships")) {
      diagnostics
          .attempt(each.node(), () -> new Relationships(of, diagnostics).read(each))
          .ifPresent(checks::addAll);
    }
    for (MappingReader each : section.sections("quality")) {
      diagnostics
          .attempt(each.node(), () -> new QualityRule(of, each).checks())
          .ifPresent(checks::addAll);
    }
    return checks;
  }

  private List<String> primaryKey() {
    return object.properties().stream()
        .filter(property -> property.section.flag("primaryKey"))
        .map(property -> entry(property.column(), position(property)))
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .distinct()
        .toList();
  }

  private static int position(Property property) {
    return property
        .section
        .read("primaryKeyPosition", Nodes::count)
        .filter(at -> at >= 0)
        .orElse(Integer.MAX_VALUE);
  }

  /** A suite has one zone, so columns that disagree on theirs go into suites of their own. */
  private List<Suite> byZone(Suite base, Set<Check> checks) {
    Map<String, ZoneId> zones = new HashMap<>();
    for (Property property : object.properties()) {
      boolean temporal = property.type().valueKind().equals(Optional.of(ValueKind.TIME));
      property
          .zone()
          .or(() -> Optional.of(base.zone()).filter(zone -> temporal))
          .ifPresent(zone -> zones.put(property.column(), zone));
    }
    ZoneId usual =
        Set.copyOf(zones.values()).size() == 1 ? zones.values().iterator().next() : base.zone();
    Map<ZoneId, List<Check>> groups = new LinkedHashMap<>();
    for (Check check : checks) {
      List<String> read =
          check.rule() instanceof SchemaRule ? List.of() : check.rule().describe().columns();
      ZoneId zone = read.isEmpty() ? usual : zones.getOrDefault(read.get(0), usual);
      groups.computeIfAbsent(zone, first -> new ArrayList<>()).add(check);
    }
    List<Suite> suites = new ArrayList<>();
    groups.forEach(
        (zone, group) ->
            suites.add(
                (zone.equals(usual) ? base : base.named(base.name() + " (" + zone + ")"))
                    .inZone(zone)
                    .expect(group)));
    return suites;
  }
}
