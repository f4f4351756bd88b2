package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Several contracts in one run. */
class ManyContractsTest {
  private static final String CUSTOMERS =
      """
      apiVersion: v3.1.0
      kind: DataContract
      schema:
        - name: customers
          properties:
            - name: id
              quality:
                - {metric: duplicateValues, mustBe: 0, tags: [keys]}
                - {metric: nullValues, mustBe: 0}
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeContracts() throws IOException {
    Path contracts = Files.createDirectory(folder.resolve("contracts"));
    Files.writeString(contracts.resolve("a.yaml"), Orders.CONTRACT);
    Files.writeString(contracts.resolve("b.yaml"), CUSTOMERS);
  }

  @Test
  void aFolderGivesOneReportAndOneRecordedRun() throws Exception {
    try (TestDatabase db = Orders.create(Engine.POSTGRES)) {
      db.execute("CREATE TABLE clients AS SELECT 1 AS id");

      Assay.Result result =
          Assay.in(folder)
              .on(db)
              .runInShell(
                  "validate contracts --table customers=clients --connections 2 --connections-per-table 2 --record --junit all.xml");

      assertThat(result.code()).isOne();
      assertThat(result.out())
          .containsSubsequence("orders: FAIL", "clients: PASS")
          .endsWith("\nAll tables: FAIL, 1 passed, 1 failed\n");
      assertThat(folder.resolve("all.xml")).content().contains("orders", "clients");
      assertThat(
              db.rows(
                  "SELECT count(DISTINCT table_name), count(DISTINCT run_id) FROM data_quality_logs"))
          .containsExactly(List.of(2L, 1L));
    }
  }

  @Test
  void whereNarrowsEveryFile() throws Exception {
    Files.writeString(folder.resolve("orders.csv"), "id,status\n1,paid\n2,piad\n");
    Files.writeString(folder.resolve("customers.csv"), "id\n1\n2\n2\n");

    Assay.Result result =
        Assay.in(folder)
            .runInShell(
                "validate contracts/*.yaml --file orders.csv --file customers.csv --where 'id < 2'");

    assertThat(result.out()).endsWith("All tables: PASS, 2 passed\n");
    assertThat(result.code()).isZero();
  }

  @Test
  void aTagLeavesOutOtherChecksAndTables() throws Exception {
    try (TestDatabase db = Engine.POSTGRES.create()) {
      db.execute("CREATE TABLE customers (id int)");

      Assay.Result result =
          Assay.in(folder).on(db).runInShell("plan contracts --only keys --where 'id > 41'");

      assertThat(result.out())
          .contains("GROUP BY", "id > 41")
          .doesNotContain("orders", "FILTER", "COUNT(\"id\")");
      assertThat(result.code()).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      contracts --only keys --only kyes | no tag "kyes"; did you mean "keys"?
      contracts --table client=clients  | no contract has a table "client"
      contracts empty                   | empty
      contracts wrong.yaml              | wrong.yaml:10:9: no key "requird"
      """)
  void aMistakeOrAnEmptyChoiceRunsNothingAndFailsTheReport(String arguments, String message)
      throws Exception {
    Files.createDirectory(folder.resolve("empty"));
    Files.writeString(folder.resolve("wrong.yaml"), Orders.CONTRACT.replace("required", "requird"));

    Assay.Result result = Assay.in(folder).runInShell("validate --markdown all.md " + arguments);

    assertThat(result.code()).isEqualTo(2);
    assertThat(result.err()).contains(message);
    assertThat(result.out()).isEmpty();
    assertThat(folder.resolve("all.md")).content().contains("the run starts");
  }

  @Test
  void aTagDoesNotHideATableWhoseSettingsAreWrong() throws Exception {
    Files.writeString(
        folder.resolve("contracts/a.yaml"),
        CUSTOMERS + "    customProperties: [{property: assay, value: {wher: x}}]\n");
    Files.writeString(folder.resolve("customers.csv"), "id\n1\n");

    Assay.Result result =
        Assay.in(folder).runInShell("validate contracts --only keys --file customers.csv");

    assertThat(result.out()).contains("no setting \"wher\"");
    assertThat(result.code()).isEqualTo(3);
  }

  @Test
  void diffComparesAFolderWithTheLiveTables() throws Exception {
    try (TestDatabase db = Orders.create(Engine.POSTGRES)) {
      db.execute("CREATE TABLE customers (id int, tier int)", "ALTER TABLE orders DROP status");

      Assay.Result result = Assay.in(folder).on(db).run("diff", "contracts");

      assertThat(result.out()).containsSubsequence("BREAKING", "orders.status", "customers.tier");
      assertThat(result.code()).isOne();
    }
  }
}
