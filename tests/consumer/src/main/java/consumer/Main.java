package consumer;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.table;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.contracts.Contract;
import dev.assay.report.HtmlReport;
import dev.assay.report.JUnitReport;
import dev.assay.report.JsonReport;
import dev.assay.studio.Studio;
import dev.assay.studio.StudioServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.OptionalLong;

/** Validates a table in H2, and one in the PostgreSQL that the PG variables name. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    String address = "//localhost:" + System.getenv("PGPORT") + "/postgres";
    require(driverOf("jdbc:redshift:" + address).startsWith("com.amazon."), "Redshift's driver");
    require(driverOf("jdbc:postgresql:" + address).startsWith("org.postgresql."), "PostgreSQL's");
    validate("jdbc:h2:mem:");
    validate("jdbc:postgresql:" + address);
    openStudio();
    String path = Main.class.getModule().isNamed() ? "module" : "class";
    System.out.println("Assay works on the " + path + " path.");
  }

  private static void validate(String url) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(url, System.getenv("PGUSER"), System.getenv("PGPASSWORD"));
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE orders (status varchar(10))");
      statement.execute("INSERT INTO orders VALUES ('paid'), ('piad'), ('paid')");
      Suite orders = table("orders").expect(column("status").in("paid"));

      ValidationReport report = Validator.on(connection).validate(Contract.of(orders).suites());

      statement.execute("DROP TABLE orders");
      require(report.failures().size() == 1, "one failure in " + report);
      require(report.failures().get(0).failingRows().equals(OptionalLong.of(1)), "one bad row");
      require(HtmlReport.of(report).render().contains("piad"), "the sample in the page");
      require(JUnitReport.of(report).render().contains("<failure"), "a failure in the XML");
      require(JsonReport.parse(JsonReport.of(report).render()).equals(report), "the same JSON");
    }
  }

  private static void openStudio() throws IOException {
    try (StudioServer studio = Studio.onDemo().start()) {
      require(fetch(studio, "assets/lit/lit-html.js", "GET").contains("lit"), "the page's scripts");
      require(fetch(studio, "assets/theme.css", "GET").contains("--accent"), "the page's look");
      require(fetch(studio, "api/start", "POST").contains("notNull"), "the forms");
    }
  }

  private static String fetch(StudioServer studio, String path, String method) throws IOException {
    HttpURLConnection request =
        (HttpURLConnection) studio.address().resolve(path).toURL().openConnection();
    if (method.equals("POST")) {
      request.setDoOutput(true);
      request.getOutputStream().write("{}".getBytes(UTF_8));
    }
    return new String(request.getInputStream().readAllBytes(), UTF_8);
  }

  private static String driverOf(String url) throws SQLException {
    return DriverManager.getDriver(url).getClass().getName();
  }

  private static void require(boolean holds, String expected) {
    if (!holds) {
      throw new AssertionError("expected " + expected);
    }
  }
}
