package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.tableExists;
import static dev.assay.contracts.internal.WordMatcher.quoted;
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
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns one table of a contract into suites. */
record SuiteReader(TableResolver tables, SchemaObject object) {

  /** All checks in the order of the columns, with any that repeat. */
  List<Check> checks(List<Check> serviceLevels) {
    List<String> key = primaryKey();
    List<Check> ofTable = new ArrayList<>();
    if (!key.isEmpty()) {
      ofTable.addAll(
          origins().note(columns(key.toArray(String[]::new)).primaryKey().checks(), keyPaths()));
    }
    ofTable.addAll(rules(Optional.empty()));
    ofTable.addAll(serviceLevels);

    List<Check> checks = new ArrayList<>();
    Set<String> required = requiredColumns(ofTable);
    object.properties().forEach(property -> checks.addAll(ofColumn(property, required)));
    object.computed().forEach(property -> checks.addAll(ofComputed(property)));
    checks.addAll(ofTable);
    if (checks.isEmpty()) {
      checks.addAll(tableExists().checks());
    }
    return checks;
  }

  List<Suite> suites(List<Check> checks, boolean runsSql) {
    // With a wrong setting, such as a scope, the checks would judge other rows than were meant.
    List<Suite> settled = new ArrayList<>();
    List<Check> wrongSettings =
        object
            .yaml()
            .diagnostics()
            .contain(
                object.yaml().node(),
                List.of(),
                "Assay's settings",
                true,
                () -> {
                  settled.add(SuiteSettings.read(tables, object, primaryKey()));
                  return List.of();
                });
    if (!wrongSettings.isEmpty()) {
      // It stands for all the checks, so a choice by tag must not lose it.
      List<String> tags =
          checks.stream().flatMap(check -> check.tags().stream()).distinct().toList();
      return List.of(
          Expectations.table(tables.tableOf(object))
              .expect(wrongSettings.stream().map(check -> check.withTags(tags)).toList()));
    }
    Suite base = settled.get(0);
    String[] sensitive =
        object.properties().stream()
            .filter(Property::isSensitive)
            .map(Property::column)
            .distinct()
            .toArray(String[]::new);
    base = sensitive.length == 0 ? base : base.sensitive(sensitive);
    return byZone(base, distinct(checks)).stream()
        .map(suite -> runsSql ? suite : SqlDisabler.apply(suite, tables.tableOf(object)))
        .toList();
  }

  /**
   * A rule that repeats a flag, as nullValues does required, is one check, with the rule's
   * description.
   */
  private static Collection<Check> distinct(List<Check> checks) {
    Map<Check, Check> distinct = new LinkedHashMap<>();
    checks.forEach(
        check ->
            distinct.merge(
                check, check, (first, again) -> first.description().isPresent() ? first : again));
    return distinct.values();
  }

  private List<Check> ofColumn(Property property, Set<String> requiredByTable) {

    List<Check> checks = new ArrayList<>();
    if (property.yaml().flag("required")) {
      checks.addAll(property.yaml().makes("required", property.expect().notNull().checks()));
    }
    if (property.yaml().flag("unique")) {
      checks.addAll(property.yaml().makes("unique", property.expect().unique().checks()));
    }
    checks.addAll(new TypeOptions(property).checks());
    checks.addAll(rules(Optional.of(property)));
    checks.addAll(new NestedProperties(tables, object).inside(property));
    if (property.type().isDeclared()) {
      checks.add(0, Expectations.check(property.type()));
    } else if (!requiredByTable.contains(property.column())
        && !requiredColumns(checks).contains(property.column())) {
      checks.addAll(0, property.expect().exists().checks());
    }
    return checks;
  }

  /** The rules of an expression, which is no column to run them on. */
  private List<Check> ofComputed(Property property) {
    String reason =
        quoted(property.name()) + " is an expression and no column; use a SQL rule on the table";
    return ofColumn(property, Set.of()).stream()
        .filter(check -> !(check.rule() instanceof SchemaRule))
        .map(
            check ->
                origins()
                    .carry(
                        check,
                        object
                            .yaml()
                            .diagnostics()
                            .unevaluated(property.yaml().node(), List.of(), check.name(), reason)
                            .withSeverity(check.severity())
                            .withTags(check.tags())
                            .describedAs(check.description().orElse(""))))
        .toList();
  }

  /** The columns that blocking checks read, which therefore need no check that they exist. */
  private static Set<String> requiredColumns(List<Check> checks) {
    return checks.stream()
        .filter(check -> check.severity() == Severity.BLOCKING)
        .flatMap(check -> check.rule().describe().columns().stream())
        .collect(toSet());
  }

  private List<Check> rules(Optional<Property> property) {
    RuleContext context = new RuleContext(tables, object, property);
    MappingReader yaml = property.map(Property::yaml).orElse(object.yaml());
    List<Check> checks = new ArrayList<>();
    yaml.readEach("relationships", new Relationships(context, yaml.diagnostics())::read)
        .forEach(checks::addAll);
    yaml.readEach("quality", each -> new QualityRule(context, each).checks())
        .forEach(checks::addAll);
    return checks;
  }

  private List<String> primaryKey() {
    return object.properties().stream()
        .filter(property -> property.yaml().flag("primaryKey"))
        .map(property -> entry(property.column(), position(property)))
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .distinct()
        .toList();
  }

  private List<List<Object>> keyPaths() {
    return object.properties().stream()
        .map(Property::yaml)
        .filter(yaml -> yaml.flag("primaryKey"))
        .flatMap(
            yaml ->
                Stream.of("primaryKey", "primaryKeyPosition").filter(yaml::has).map(yaml::pathTo))
        .toList();
  }

  private Origins origins() {
    return object.yaml().diagnostics().origins();
  }

  private static int position(Property property) {
    int position = property.yaml().label("primaryKeyPosition", Nodes::count).orElse(-1);
    return position < 0 ? Integer.MAX_VALUE : position;
  }

  /** A suite has one zone, so columns that disagree on theirs go into suites of their own. */
  private List<Suite> byZone(Suite base, Collection<Check> checks) {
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
        (zone, group) -> {
          Suite named = zone.equals(usual) ? base : base.named(base.name() + " (" + zone + ")");
          suites.add(named.inZone(zone).expect(group));
        });
    return suites;
  }
}
