package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.support.Engine;
import dev.assay.support.StudioClient;
import dev.assay.support.TestDatabase;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The studio as the jar starts it. Its own module tests the page. */
class StudioTest {
  private static final String CONTRACT =
      """
      apiVersion: v3.1.0
      kind: DataContract
      id: orders
      version: 1.0.0
      status: active
      schema:
        - name: orders
          properties:
            - {name: id, primaryKey: true}
            - {name: total, required: true}
      """;

  @TempDir Path folder;

  @Test
  void aRowThatIsAcceptedInTheStudioIsOverlookedByTheJob() throws Exception {
    try (TestDatabase database = Engine.POSTGRES.create()) {
      database.execute(
          "CREATE TABLE orders (id int, total int)", "INSERT INTO orders VALUES (1, 5), (2, NULL)");
      Files.writeString(folder.resolve("orders.yaml"), CONTRACT);
      Assay assay = Assay.in(folder).on(database);
      assertThat(assay.run("validate", "orders.yaml", "--record", "--violations").code())
          .isEqualTo(1);

      Process studio = assay.start("studio", "--no-browser");
      try {
        while (studio.isAlive() && !assay.read("stdout").endsWith("\n")) {
          Thread.sleep(50);
        }
        assertThat(assay.read("stdout"))
            .as(assay.read("stderr"))
            .matches("http://127\\.0\\.0\\.1:\\d+/\\p{XDigit}{48}/\\R");
        StudioClient page = new StudioClient(URI.create(assay.read("stdout").strip()));
        JsonNode violation =
            page.call("history", Map.of("table", "orders")).get("violations").get(0);
        assertThat(violation.get("row").asText()).isEqualTo("2");
        page.call(
            "triage",
            Map.of(
                "table",
                "orders",
                "check",
                violation.get("check"),
                "id",
                "",
                "action",
                "ACCEPT",
                "by",
                "sales",
                "note",
                ""));

        for (String asset :
            List.of(
                "theme.css",
                "studio/app.js",
                "lit/lit-html.js",
                "ace/css/ace.css",
                "ace/src-min-noconflict/ace.js",
                "ace/src-min-noconflict/mode-yaml.js")) {
          assertThat(page.download("assets/" + asset)).as(asset).hasSizeGreaterThan(1000);
        }
      } finally {
        studio.destroy();
        assay.await(studio);
      }

      Assay.Result next = assay.run("validate", "orders.yaml", "--record", "--violations");
      assertThat(next.code()).as(next.out()).isZero();
    }
  }

  @Test
  void aDatabaseThatCannotBeOpenedIsSaidBeforeAnyAddress() throws Exception {
    Assay.Result result =
        Assay.in(folder).run("studio", "--no-browser", "--url", "jdbc:h2:./absent");

    assertThat(result.code()).isEqualTo(3);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("absent");
  }
}
