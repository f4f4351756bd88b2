package dev.assay.studio;

import static dev.assay.support.StudioClient.draft;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Validator;
import dev.assay.files.DataFile;
import dev.assay.files.FileValidator;
import dev.assay.support.Engine;
import dev.assay.support.StudioClient;
import dev.assay.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the server reads of the data, and what it tells the page of it. */
class StudioDataTest {
  private static final String PATH = "orders.yaml";
  private static final String ORDERS =
"""
schema:
  - name: orders
    properties:
      - name: status
      - name: customer_id
""";
  private static final String MASKED =
      ORDERS.replace("name: status", "{name: status, classification: restricted}");

  @TempDir Path folder;
  private StudioServer server;
  private StudioClient client;

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void aPreviewJudgesAFilesCellsAsARunDoes() throws IOException {
    start(file("orders", "total\n1\nfree\n3\n"));
    String contract =
"""
schema:
  - name: orders
    quality:
      - type: custom
        engine: assay
        implementation: {kind: hasType, columns: [total], arguments: [integer]}
""";

    JsonNode preview = preview(contract, "schema/0/quality/0");
    JsonNode run = run(contract);

    assertThat(preview.get("status").asText()).isEqualTo("FAILED");
    assertThat(preview).isEqualTo(run.at("/tables/0/results/0"));
    assertThatThrownBy(
            () -> client.call("rows", Map.of("run", run.get("id"), "table", 0, "result", 0)))
        .hasMessageStartingWith("cells that cannot be read are not in the table");
  }

  @Test
  void aPreviewReadsAParentsFileWithTheTypesOfARun() throws IOException {
    start(file("orders", "customer_id\n1\n2\n"), file("customers", "id\n1\n3\n"));
    String contract =
"""
schema:
  - name: orders
    properties:
      - {name: customer_id, logicalType: string, relationships: [{to: customers.id}]}
  - name: customers
    properties:
      - {name: id, logicalType: string}
""";

    JsonNode preview = preview(contract, "schema/0/properties/0/relationships/0");

    assertThat(preview.get("failingRows").asLong()).isEqualTo(1);
    assertThat(run(contract).at("/tables/0/results")).contains(preview);
    assertThat(
            client
                .call("describe", draft(PATH, contract + "  - name: without_file\n"))
                .get("columns"))
        .hasSize(1);
  }

  @Test
  void aContractWithAMistakeIsDescribedAndNotProfiled() throws IOException {
    start(orders());

    for (String wrong :
        List.of(
            MASKED.replace("classification", "clasification"),
            MASKED + "    customProperties: [{property: assay, value: {wher: []}}]\n")) {
      assertThat(client.call("describe", draft(PATH, wrong)).get("columns")).hasSize(2);
      assertThatThrownBy(() -> profile(wrong, false))
          .hasMessageContaining("of the contract has a mistake");
    }
    assertThatThrownBy(() -> client.call("describe", draft(PATH, "schema: [")))
        .hasMessageStartingWith("line 1 of the contract has a mistake");
  }

  @Test
  void aSuggestionIsWithdrawnOnceItsColumnIsMasked() throws IOException {
    start(orders());
    JsonNode profile = profile(ORDERS, false);
    int values = profile.get("suggestions").findValuesAsText("kind").indexOf("in");
    assertThat(profile.get("suggestions").get(values).toString()).contains("paid");
    Map<String, Object> edit =
        Map.of(
            "draft",
            draft(PATH, MASKED),
            "table",
            "orders",
            "profile",
            profile.get("id"),
            "suggestions",
            List.of(values));

    assertThat(client.call("outline", edit).get("taken")).map(JsonNode::asInt).contains(values);
    assertThatThrownBy(() -> client.call("take", edit))
        .hasMessageEndingWith("profile the table again");
  }

  @Test
  void aProfileWaitsToBeAskedIfSqlChoosesItsRows() throws IOException {
    start(orders());
    String scoped =
        ORDERS
            + "    customProperties: [{property: assay, value: {where: [{kind: everyRow, arguments: [customer_id < 10]}]}}]\n";

    assertThat(profile(scoped, false).has("estimate")).isTrue();
    assertThat(profile(scoped, true).get("rows").asLong()).isEqualTo(10);
  }

  @Test
  void aTableIsProfiledThoughItsParentMayNotBeRead() {
    try (TestDatabase database = Engine.POSTGRES.create()) {
      database.execute(
          "CREATE TABLE customers (id int PRIMARY KEY)",
          "CREATE TABLE orders (status text, customer_id int REFERENCES customers)",
          "INSERT INTO orders VALUES ('paid', NULL)");
      start(Studio.on(Validator.on(database.asNewUser("SELECT ON orders").dataSource())));

      assertThat(profile(ORDERS, true).get("rows").asLong()).isEqualTo(1);
    }
  }

  @Test
  void aContractWithServersInSeveralSchemasRunsOnTheChosenOne() {
    String contract =
        ORDERS
            + """
        servers:
          - {server: test, type: duckdb, database: shop, schema: staging}
          - {server: live, type: duckdb, database: shop, schema: sales}
        """;
    try (TestDatabase database = Engine.DUCKDB.create()) {
      database.execute(
          "CREATE SCHEMA sales", "CREATE TABLE sales.orders (status text, customer_id int)");
      start(Studio.on(Validator.on(database.dataSource())).onServer("live"));

      assertThat(run(contract).at("/tables/0/table").asText()).isEqualTo("sales.orders");
      assertThatThrownBy(() -> run(contract.replace("live", "other")))
          .hasMessageEndingWith("choose a server or a schema");
    }
  }

  @Test
  void aFileThatStandsForAnotherTableIsNamed() throws IOException {
    start(file("refunds", "status\npaid\n"));

    assertThat(client.call("describe", draft(PATH, ORDERS)).get("notes").get(0).asText())
        .isEqualTo("No file is named after orders, so the file refunds stands for it.");
  }

  private JsonNode preview(String contract, String ruleId) {
    return client
        .call(
            "preview",
            Map.of(
                "draft",
                draft(PATH, contract),
                "ruleId",
                ruleId,
                "masked",
                List.of(),
                "isAsked",
                true))
        .at("/tables/0/results/0");
  }

  private JsonNode run(String contract) {
    return client.call("run", Map.of("draft", draft(PATH, contract), "isAsked", true));
  }

  private JsonNode profile(String contract, boolean isAsked) {
    return client.call("profile", Map.of("draft", draft(PATH, contract), "isAsked", isAsked));
  }

  private DataFile orders() throws IOException {
    return file(
        "orders",
        "status,customer_id\n"
            + String.join(
                "",
                IntStream.range(0, 400)
                    .mapToObj(i -> (i % 2 == 0 ? "paid," : "sent,") + i + "\n")
                    .toList()));
  }

  private DataFile file(String table, String text) throws IOException {
    return DataFile.of(Files.writeString(folder.resolve(table + ".csv"), text).toString());
  }

  private void start(DataFile... files) {
    start(Studio.on(FileValidator.on(files)));
  }

  private void start(Studio studio) {
    server = studio.withFolder(folder).start();
    client = new StudioClient(server.address());
  }
}
