package dev.assay.contracts.internal.write;

import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.Severity;
import dev.assay.Suite;
import dev.assay.contracts.internal.checks.DeclaredType;
import dev.assay.contracts.internal.read.CustomRule;
import dev.assay.contracts.internal.yaml.YamlWriter;
import dev.assay.rule.SchemaRule;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes one entry of {@code schema}. */
final class TableWriter {
  private static final List<String> ORDER =
      List.of(
          "name",
          "physicalName",
          "logicalType",
          "physicalType",
          "description",
          "classification",
          "primaryKey",
          "primaryKeyPosition",
          "required",
          "unique",
          "logicalTypeOptions",
          "customProperties",
          "properties",
          "relationships",
          "quality");

  private final TableDraft draft;
  private final Suite suite;
  private final Set<Check> custom;
  private final ElementBuilder table;
  private final Map<String, ElementBuilder> properties = new LinkedHashMap<>();

  /**
   * Prepares a table.
   *
   * @param custom the checks that the standard's words turned out not to hold
   */
  TableWriter(TableDraft draft, String name, Set<Check> custom) {
    this.draft = draft;
    this.suite = draft.suite();
    this.custom = custom;
    this.table = new ElementBuilder(name);
  }

  Map<String, Object> write() {
    draft
        .table()
        .map(TableName::toString)
        .filter(full -> !full.equals(table.name()))
        .ifPresent(full -> table.set("physicalName", full));
    draft.columns().forEach(column -> property(column.name()).declare(DeclaredType.of(column)));
    ColumnKeyWriter flags = new ColumnKeyWriter(table, this::property, draft.table());
    for (Check check : new LinkedHashSet<>(suite.checks())) {
      Optional<String> description = Optional.ofNullable(draft.descriptions().get(check));
      boolean standard =
          draft.isWholeTable()
              && !custom.contains(check)
              && check.conditions().isEmpty()
              && check.segments().isEmpty()
              && check.warningThreshold().isEmpty();
      Optional<ElementBuilder> flagged = standard ? flags.write(check) : Optional.empty();
      if (flagged.isPresent()) {
        description.ifPresent(text -> flagged.get().describe(check.name() + ": " + text));
      } else {
        addRule(check, standard ? StandardRuleWriter.of(check) : Optional.empty(), description);
      }
    }
    suite
        .sensitiveColumns()
        .forEach(column -> property(column).set("classification", "restricted"));
    Map<String, Object> settings = settings(flags.primaryKey());
    if (settings.size() > 1) {
      table.add(
          "customProperties", YamlWriter.map("property", CustomRule.ENGINE, "value", settings));
    }
    properties.values().forEach(property -> table.add("properties", property.inOrder(ORDER)));
    return table.inOrder(ORDER);
  }

  private void addRule(
      Check check, Optional<StandardRuleWriter.Written> standard, Optional<String> description) {
    List<String> columns =
        standard.map(StandardRuleWriter.Written::columns).orElse(check.rule().describe().columns());
    Map<String, Object> body =
        standard
            .map(StandardRuleWriter.Written::rule)
            .orElseGet(() -> CustomRuleWriter.body(check));
    // Listing a column demands that it exists, which a schema rule or a mere warning must not.
    boolean underColumn =
        columns.size() == 1
            && (standard.isPresent()
                || properties.containsKey(columns.get(0))
                || (check.severity() == Severity.BLOCKING
                    && !(check.rule() instanceof SchemaRule)));
    (underColumn ? property(columns.get(0)) : table)
        .add("quality", CustomRuleWriter.labelled(check, body, description));
  }

  private Map<String, Object> settings(List<String> primaryKey) {
    Map<String, Object> settings = YamlWriter.map("version", CustomRule.VERSION);
    if (!suite.name().equals(draft.table().map(TableName::toString).orElse("query"))) {
      settings.put("name", suite.name());
    }
    if (suite.source() instanceof Source.Query query) {
      settings.put("query", query.sql());
    }
    if (!suite.scope().isEmpty()) {
      suite
          .scope()
          .forEach(condition -> CustomRuleWriter.verified(Expectations.check(condition).check()));
      settings.put("where", CustomRuleWriter.calls(suite.scope()));
    }
    if (!suite.zone().equals(ZoneOffset.UTC)) {
      settings.put("zone", suite.zone().getId());
    }
    if (!suite.identifiers().equals(primaryKey)) {
      settings.put("identifiedBy", suite.identifiers());
    }
    if (suite.allowsEmpty()) {
      settings.put("mayBeEmpty", true);
    }
    if (suite.countsBadRows()) {
      settings.put("countingBadRows", true);
    }
    return settings;
  }

  private ElementBuilder property(String column) {
    return properties.computeIfAbsent(column, ElementBuilder::new);
  }
}
