package dev.assay.benchmarks;

import static dev.assay.Expectations.column;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Expectations;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.files.DataFile;
import dev.assay.files.FileValidator;
import dev.assay.studio.Studio;
import dev.assay.studio.StudioServer;
import dev.assay.support.PostgresServer;
import dev.assay.support.StudioClient;
import dev.assay.support.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.postgresql.PGConnection;

/**
 * Times what the studio does after a key is pressed in a form, on 100,000 orders: it writes the
 * rule into the contract, and previews it. That is set against the same check run by the library.
 */
public final class StudioBenchmark {
  private static final String CONTRACT =
      "schema: [{name: orders, properties: [{name: email, logicalType: string}]}]\n";
  private static final String PATTERN = "^[^@\\s]+@[^@\\s]+$";
  private static final Suite SUITE =
      Expectations.table("orders").expect(column("email").matches(PATTERN));

  private StudioBenchmark() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    Path folder = Files.createTempDirectory("assay-benchmark");
    Path csv = folder.resolve("orders.csv");
    System.out.println(
        "| source | the library, ms | the studio | times the time |\n|---|--:|--:|--:|");
    try (PostgresServer server = PostgresServer.start();
        TestDatabase database = server.createDatabase();
        Connection connection = database.connect();
        OutputStream out = Files.newOutputStream(csv)) {
      database.execute(Orders.create("orders", 100_000, false), "VACUUM ANALYZE");
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyOut("COPY orders TO STDOUT CSV HEADER", out);
      Validator validator = Validator.on(database.dataSource());
      race("PostgreSQL", Studio.on(validator).withFolder(folder), () -> validator.validate(SUITE));
      FileValidator file = FileValidator.on(DataFile.of(csv));
      race("CSV", Studio.on(file).withFolder(folder), () -> file.validate(SUITE));
    } finally {
      Files.delete(csv);
      Files.delete(folder);
    }
  }

  private static void race(String source, Studio studio, Supplier<ValidationReport> library)
      throws SQLException {
    long expected = library.get().results().get(0).failingRows().orElseThrow();
    try (StudioServer server = studio.start()) {
      StudioClient page = new StudioClient(server.address());
      List<Double> times =
          List.copyOf(
              new Race()
                  .add(
                      "library",
                      () ->
                          require(
                              library.get().results().get(0).failingRows().orElseThrow(), expected))
                  .add("studio", () -> require(preview(page), expected))
                  .medians(2, 9)
                  .values());
      System.out.printf(
          Locale.ROOT,
          "| %s | %,.0f | %,.0f | %.2f |%n",
          source,
          times.get(0),
          times.get(1),
          times.get(1) / times.get(0));
    }
  }

  private static long preview(StudioClient page) {
    Map<String, Object> call =
        Map.of(
            "kind",
            "matches",
            "columns",
            List.of("email"),
            "arguments",
            List.of(Map.of("texts", List.of(PATTERN), "calls", List.of())));
    Map<String, Object> form =
        Map.of(
            "call",
            call,
            "when",
            List.of(),
            "per",
            List.of(),
            "perDay",
            List.of(),
            "tolerating",
            "",
            "warningAbove",
            "",
            "name",
            "",
            "description",
            "");
    JsonNode edited =
        page.call(
            "put-rule",
            Map.of(
                "draft",
                StudioClient.draft("orders.yaml", CONTRACT),
                "table",
                "orders",
                "profile",
                "",
                "ruleId",
                "",
                "form",
                form));
    return page.call(
            "preview",
            Map.of(
                "draft",
                StudioClient.draft("orders.yaml", edited.get("text").asText()),
                "ruleId",
                edited.get("ruleId"),
                "masked",
                List.of()))
        .at("/tables/0/results/0/failingRows")
        .asLong();
  }

  private static void require(long found, long expected) {
    if (found != expected) {
      throw new IllegalStateException(found + " rows failed, and not " + expected);
    }
  }
}
