package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainTest {
  private static final String CONTRACT =
      """
      apiVersion: v3.1.0
      kind: DataContract
      id: sales
      version: 1.0.0
      status: active
      schema:
        - name: sales
          properties:
            - name: total
              logicalType: integer
              logicalTypeOptions: {minimum: 0}
      """;

  @Test
  void aCauseInAColumnWithAPersonalNameIsMasked(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("sales.yaml"), CONTRACT);
    Files.writeString(
        folder.resolve("sales.csv"),
        "email,total\n" + "bo@example.com,7\n".repeat(30) + "ann@example.com,-5\n".repeat(20));

    Assay.Result result =
        Assay.in(folder)
            .run("explain", "sales.yaml", "--file", "sales.csv", "--check", "total at least 0");

    assertThat(result.out())
        .contains("likely cause: email = *** (20 of 20 bad rows")
        .doesNotContain("example.com");
  }

  @Test
  void aFailedCheckIsExplainedAloneAndInAReport(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("sales.yaml"), CONTRACT);
    Files.writeString(
        folder.resolve("sales.csv"), "shop,total\n" + "web,7\n".repeat(30) + "app,-5\n".repeat(20));
    Assay assay = Assay.in(folder);

    Assay.Result alone =
        assay.run("explain", "sales.yaml", "--file", "sales.csv", "--check", "total at least 0");
    Assay.Result logged =
        assay.run(
            "validate", "sales.yaml", "--file", "sales.csv", "--explain", "--json", "report.json");
    Assay.Result misspelt =
        assay.run("explain", "sales.yaml", "--file", "sales.csv", "--check", "total at lest 0");

    assertThat(alone.out())
        .contains("likely cause: shop = 'app' (20 of 20 bad rows, and 0 of 30 good ones)");
    assertThat(alone.code()).isEqualTo(1);
    assertThat(logged.out()).contains("a condition on shop (20 of 20").doesNotContain("'app'");
    assertThat(assay.read("report.json")).contains("shop = 'app'");
    assertThat(misspelt.err()).contains("total at least 0");
    assertThat(misspelt.code()).isEqualTo(2);
  }

  @Test
  void aCheckOfASelectionOfColumnsIsFoundAsForItsRows(@TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("sales.yaml"),
        CONTRACT
            + """
                quality:
                  - type: custom
                    engine: assay
                    implementation: {kind: each, arguments: ["t*", [INTEGER], {kind: atLeast, columns: ["<column>"], arguments: [1]}]}
            """);
    Files.writeString(
        folder.resolve("sales.csv"), "shop,total\n" + "web,7\n".repeat(30) + "app,0\n".repeat(20));

    Assay.Result result =
        Assay.in(folder)
            .run("explain", "sales.yaml", "--file", "sales.csv", "--check", "total at least 1");

    assertThat(result.out())
        .as(result.err())
        .contains("likely cause: shop = 'app' (20 of 20 bad rows");
  }
}
