package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.query;
import static dev.assay.Expectations.table;

import dev.assay.RowExpectation;
import dev.assay.Suite;
import dev.assay.contracts.internal.yaml.Mapping;
import java.util.List;

/** What a suite has and the standard lacks, from the table's custom property {@code assay}. */
final class SuiteSettings {
  private static final List<String> KEYS =
      List.of(
          "version",
          "name",
          "query",
          "where",
          "zone",
          "identifiedBy",
          "mayBeEmpty",
          "countingBadRows");

  private final RuleContext owner;
  private final MappingReader settings;

  SuiteSettings(RuleContext owner) {
    MappingReader table = owner.object().section;
    this.owner = owner;
    this.settings =
        table
            .customProperty(CustomRule.ENGINE)
            .flatMap(
                node ->
                    table
                        .diagnostics()
                        .attempt(node, () -> CustomRule.versioned(node, table.diagnostics())))
            .orElse(new MappingReader(Mapping.EMPTY, table.diagnostics()));
  }

  /**
   * The suite without its checks. Samples are named by the primary key unless it says otherwise.
   */
  Suite suite(List<String> primaryKey) {
    settings.allowOnly("setting", KEYS);
    TableResolver tables = owner.tables();
    Suite suite =
        settings
            .read("query", (sql, what) -> query(tables.rewriteSql(Nodes.text(sql, what))))
            .orElseGet(() -> table(tables.tableOf(owner.object())));
    for (RowExpectation condition : CustomRule.conditions(settings, "where", tables)) {
      suite = suite.where(condition);
    }
    List<String> identifiers =
        settings.has("identifiedBy") ? settings.texts("identifiedBy") : primaryKey;
    suite = identifiers.isEmpty() ? suite : suite.identifiedBy(identifiers.toArray(String[]::new));
    suite = settings.text("name").map(suite::named).orElse(suite);
    suite = settings.read("zone", Nodes::zone).map(suite::inZone).orElse(suite);
    suite = settings.flag("mayBeEmpty") ? suite.mayBeEmpty() : suite;
    return settings.flag("countingBadRows") ? suite.countingBadRows() : suite;
  }
}
