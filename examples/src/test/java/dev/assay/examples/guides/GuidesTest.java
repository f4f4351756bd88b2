package dev.assay.examples.guides;

import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.assay.Check;
import dev.assay.Outcome;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.contracts.Contract;
import dev.assay.examples.Printed;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.Trend;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import dev.assay.testkit.H2Extension;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Runs the program of each page under docs/guides, and finds its output on that page. */
class GuidesTest {
  private static final String[] NO_ARGUMENTS = {};

  @TempDir Path folder;

  @Test
  void firstCheck() throws IOException {
    Guide.read("first-check").showsOutputOf(() -> FirstCheck.main(NO_ARGUMENTS));
  }

  @Test
  void findTheCause() throws IOException {
    Guide.read("find-the-cause").showsOutputOf(() -> FindTheCause.main(NO_ARGUMENTS));
  }

  @Test
  @ExtendWith(H2Extension.class)
  void aRowThatTheMigrationDoesNotExpectFailsTheFlywayTest(DataSource database, Connection rows)
      throws IOException, SQLException {
    Flyway.configure().dataSource(database).target("1").load().migrate();
    try (Statement sql = rows.createStatement()) {
      sql.execute("INSERT INTO customers VALUES (4, 'Norge')");
    }

    AssertionError failure =
        catchThrowableOfType(
            AssertionError.class,
            () -> new CountryCodeMigrationTest().everyCustomerGetsACountryCode(database));

    Guide guide = Guide.read("flyway-test");
    guide.showsOutput(failure.getMessage());
    guide.showsFile("src/test/resources/db/migration/V1__customers.sql");
    guide.showsFile("src/test/resources/db/migration/V2__country_code.sql");
  }

  @Test
  void theStudiosProgramPrintsItsAddress() {
    InputStream terminal = System.in;
    System.setIn(InputStream.nullInputStream());
    try {
      assertThat(
              Printed.by(() -> ServeStudio.main(new String[] {folder.toString(), "orders.csv"}))
                  .text())
          .matches("http://127\\.0\\.0\\.1:\\d+/\\p{XDigit}+/\\R");
    } finally {
      System.setIn(terminal);
    }
  }

  @Test
  void loadBeforePublishing() throws IOException {
    Guide.read("load-before-publishing").showsOutputOf(() -> PublishUsers.main(NO_ARGUMENTS));
  }

  @Test
  void trendsAndAlerts() throws IOException {
    Guide.read("trends-and-alerts").showsOutputOf(() -> WatchRowCount.main(NO_ARGUMENTS));
  }

  @Test
  void anAcceptedLevelJudgesTheNextRun() {
    try (TestDatabase database = Engine.H2.create()) {
      History history = History.on(database.dataSource());
      history.createTables();
      Validator validator = Validator.on(database.dataSource());
      Check steady = Trend.of(rowCount()).withinPercentOfLastRun(20);
      Suite users = table("users").expect(steady);
      database.execute("CREATE TABLE users (id int)", "INSERT INTO users VALUES (1)");
      history.validate(validator, users);
      database.execute("INSERT INTO users VALUES (2)");
      assertThat(history.validate(validator, users).report().outcome()).isEqualTo(Outcome.FAIL);

      history.acceptLevel("users", steady, "data team");

      assertThat(history.validate(validator, users).report().outcome()).isEqualTo(Outcome.PASS);
    }
  }

  @Test
  void violations() throws IOException {
    Guide.read("violations").showsOutputOf(() -> WorkThroughViolations.main(NO_ARGUMENTS));
  }

  @Test
  void compareTables() throws IOException {
    Guide.read("compare-tables").showsOutputOf(() -> CompareTables.main(NO_ARGUMENTS));
  }

  @Test
  void contractFromAProfile() throws IOException {
    Path contract = folder.resolve("orders.odcs.yaml");

    Guide.read("contract-from-profile")
        .showsOutputOf(() -> DraftContract.main(new String[] {contract.toString()}));

    assertThat(Contract.read(contract).suites()).map(Suite::name).containsExactly("orders");
  }

  @Test
  void springAndPools() throws IOException {
    Guide.read("spring-and-pools").showsOutputOf(() -> ImportWithSpring.main(NO_ARGUMENTS));
  }

  @Test
  void connectToRedshift() throws IOException {
    try (TestDatabase database = Engine.REDSHIFT.create()) {
      database.execute(
          "CREATE SCHEMA sales",
          "CREATE TABLE sales.orders (id int)",
          "INSERT INTO sales.orders VALUES (1), (2), (2)");
      Properties login = new Properties();
      login.setProperty("user", database.user());
      login.setProperty("password", database.password());
      Path file = folder.resolve("login.properties");
      try (Writer writer = Files.newBufferedWriter(file)) {
        login.store(writer, null);
      }

      Guide.read("connect-to-redshift")
          .showsOutputOf(() -> CheckRedshift.main(new String[] {database.url(), file.toString()}));
    }
  }

  @Test
  void customCheck() throws IOException {
    Guide.read("custom-check").showsOutputOf(() -> CheckBarcodes.main(NO_ARGUMENTS));
  }

  @Test
  void checkAFile() throws IOException {
    Guide guide = Guide.read("check-a-file");
    Path file = Files.writeString(folder.resolve("orders.csv"), guide.blocks().get(0));

    guide.showsOutput(
        Printed.by(() -> CheckAFile.main(new String[] {file.toString()}))
            .text()
            .replace(folder + File.separator, ""));
  }
}
