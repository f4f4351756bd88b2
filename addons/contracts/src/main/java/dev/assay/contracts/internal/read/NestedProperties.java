package dev.assay.contracts.internal.read;

import dev.assay.Check;
import dev.assay.Column;
import dev.assay.Expectations;
import dev.assay.NestedColumn;
import dev.assay.catalog.TypeFamily;
import dev.assay.contracts.internal.checks.DeclaredType;
import dev.assay.contracts.internal.checks.LogicalType;
import dev.assay.contracts.internal.checks.NestedType;
import dev.assay.contracts.internal.checks.PhysicalType;
import dev.assay.rule.Description;
import dev.assay.rule.ExternalRule;
import dev.assay.rule.RowRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The checks of a property's {@code properties}, {@code items} and {@code map}. Each part is read
 * as if it were a column, and its row checks are then moved inside the real one.
 */
record NestedProperties(TableResolver tables, SchemaObject object) {
  private static final String ONLY_ROW_CHECKS =
      "only a check of single values runs on nested data; use a SQL rule on the table";

  List<Check> inside(Property parent) {
    MappingReader yaml = parent.yaml();
    Column column = parent.expect();
    List<Check> checks = new ArrayList<>();
    yaml.readEach("properties", each -> of(parent, each, column.pathIfPresent(key(each))))
        .forEach(checks::addAll);
    checks.addAll(of(parent, yaml.mapping("items"), column.elements()));
    MappingReader map = yaml.mapping("map");
    map.allowOnly("key", List.of("key", "value"));
    checks.addAll(of(parent, map.mapping("key"), column.keys()));
    checks.addAll(of(parent, map.mapping("value"), column.values()));
    return checks;
  }

  private static String key(MappingReader property) {
    return property
        .databaseName("physicalName")
        .orElse(Nodes.usableName(property.requireText("name", "a nested property")));
  }

  private List<Check> of(Property parent, MappingReader yaml, NestedColumn value) {
    if (yaml.node().entries().isEmpty()) {
      return List.of();
    }
    Property part = parent.nested(yaml, value);
    List<Check> checks = new ArrayList<>();
    typeOf(part.type()).ifPresent(type -> checks.add(NestedType.of(part.column(), type).check()));
    if (part.isRequired()) {
      checks.addAll(
          part.yaml()
              .makes(
                  part.yaml().flag("required") ? "required" : "primaryKey",
                  part.expect().notNull().checks()));
    }
    if (part.yaml().flag("unique") || part.yaml().flag("primaryKey")) {
      checks.addAll(
          part.yaml()
              .makes(
                  part.yaml().flag("unique") ? "unique" : "primaryKey",
                  part.expect().unique().checks()));
    }
    checks.addAll(new TypeOptions(part).checks());
    RuleContext context = new RuleContext(tables, object, Optional.of(part));
    yaml.readEach("relationships", new Relationships(context, yaml.diagnostics())::read)
        .forEach(checks::addAll);
    yaml.readEach("quality", each -> new QualityRule(context, each).checks())
        .forEach(checks::addAll);
    checks.addAll(inside(part));
    return checks.stream()
        .map(check -> yaml.diagnostics().origins().carry(check, moved(check, part, value)))
        .toList();
  }

  /** As for a column, the physical type says how a value is stored, where it says anything. */
  private static Optional<LogicalType> typeOf(DeclaredType declared) {
    Optional<LogicalType> stored =
        declared
            .physical()
            .map(PhysicalType::asColumnType)
            .filter(type -> type.family() != TypeFamily.JSON)
            .flatMap(LogicalType::of)
            .filter(type -> declared.logical().filter(type::holdsAllOf).isEmpty());
    return stored
        .or(declared::logical)
        .or(() -> declared.physical().flatMap(PhysicalType::container));
  }

  private static Check moved(Check check, Property part, NestedColumn value) {
    if (!isOn(check.rule().describe(), part.column()) || check.rule() instanceof ExternalRule) {
      return check;
    } else if (check.rule() instanceof RowRule rule) {
      return check.withRule(value.satisfies(same -> Expectations.check(rule)).rule());
    }
    return part.yaml()
        .diagnostics()
        .unevaluated(part.yaml().node(), List.of(), check.name(), ONLY_ROW_CHECKS)
        .withSeverity(check.severity())
        .withTags(check.tags())
        .describedAs(check.description().orElse(""));
  }

  private static boolean isOn(Description rule, String column) {
    return rule.columns().contains(column)
        || rule.arguments().stream()
            .anyMatch(each -> each instanceof Description inner && isOn(inner, column));
  }
}
