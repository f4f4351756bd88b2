package dev.assay.integration.trino;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.table;
import static dev.assay.reconcile.Comparisons.margin;
import static dev.assay.reconcile.Comparisons.sameRowsBy;
import static dev.assay.support.OnStandIn.answers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Suite;
import dev.assay.addon.Database;
import dev.assay.contracts.Contract;
import dev.assay.pipeline.history.History;
import dev.assay.profile.ScanEstimate;
import dev.assay.profile.TableBrowser;
import dev.assay.reconcile.Reconciler;
import dev.assay.reconcile.Reconciliation;
import dev.assay.sql.TableName;
import dev.assay.studio.Studio;
import dev.assay.studio.StudioServer;
import dev.assay.support.StudioClient;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The studio and what it is built on, and numbers at the edge of an order or a margin. */
class TrinoToolsTest extends InTrinoSchema {
  @BeforeAll
  void createTables() {
    schema.execute(
        """
        CREATE TABLE sales (id, price, ratio, sold) AS VALUES
          (1, 1.50, 1e0, TIMESTAMP '2026-01-01 23:30:00 -05:00'),
          (2, 2.00, nan(), TIMESTAMP '2026-01-05 00:00:00 UTC'), (3, NULL, 5e-10, NULL)""",
        "CREATE VIEW prices AS SELECT price FROM sales GROUP BY price");
  }

  @Test
  void tablesAndViewsAreListedAndNoneIsCheap() {
    TableBrowser browser = TableBrowser.on(schema.validator());

    assertThat(browser.tables())
        .contains(TableName.of(schema.name(), "prices"), TableName.of(schema.name(), "sales"))
        .noneMatch(name -> name.toString().contains("information_schema"));
    assertThat(browser.estimate(TableName.parse("tpch.tiny.nation")))
        .isEqualTo(new ScanEstimate(OptionalLong.of(25), false));
    assertThat(browser.estimate(TableName.parse("prices")))
        .isEqualTo(new ScanEstimate(OptionalLong.empty(), false));
  }

  @Test
  void theStudioEstimatesBeforeItScans(@TempDir Path folder) {
    String text = Contract.of(table("sales").expect(column("price").notNull())).text();
    Map<String, Object> draft = StudioClient.draft("sales.yaml", text);

    try (StudioServer studio =
        Studio.on(schema.validator().withSamples(0))
            .withHistory(History.on(schema.dataSource()))
            .withFolder(folder)
            .start()) {
      StudioClient page = new StudioClient(studio.address());
      String rule = "schema/0/properties/0/required";

      assertThat(page.call("tables", Map.of()).findValuesAsText("table"))
          .contains(schema.name() + ".prices");
      assertThat(page.call("describe", draft).findValuesAsText("name"))
          .containsExactly("id", "price", "ratio", "sold");
      assertThat(
              page.call("preview", Map.of("draft", draft, "ruleId", rule, "masked", List.of()))
                  .at("/estimate/0")
                  .asText())
          .endsWith("sales has about 3 rows.");
      assertThat(
              page.call("run", Map.of("draft", draft, "isAsked", true))
                  .findValuesAsText("failingRows"))
          .containsExactly("1");
      assertThatThrownBy(() -> page.call("history", Map.of("table", "sales")))
          .hasMessageContaining("the history can be kept in another database");
    }
  }

  /** Each side has a connection of its own, so both are read at once. */
  @Test
  void onlyANumberBeyondItsMarginDiffers() {
    Suite moved =
        query("SELECT id, price + id * 0.01 AS price, ratio * 1.01e0 AS ratio, sold FROM sales");
    Reconciliation near =
        Reconciliation.of(table("sales"), moved)
            .expect(sameRowsBy(List.of("id"), margin("price", 0.01), margin("ratio", 0.02)));

    assertThat(
            Reconciler.between(schema.validator().withSamples(0), schema.validator())
                .reconcile(near)
                .results()
                .get(0)
                .failingRows())
        .hasValue(1);
    assertThat(schema.validator().inspect(ZoneOffset.UTC, Database::keepsSnapshot)).isFalse();
  }

  @Test
  void noValueIsAboveANan() {
    assertThat(answers(table("sales").expect(column("ratio").increasingAlong("id"))))
        .containsExactly("FAILED 2");
  }
}
