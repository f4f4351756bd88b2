package dev.assay.integration.faults;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Outcome;
import dev.assay.Suite;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.support.Background;
import dev.assay.support.Engine;
import dev.assay.support.ForeignServer;
import dev.assay.support.Login;
import dev.assay.support.OpenTransaction;
import dev.assay.support.Statements;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One row is local and good. Three are in another database, and one of those is bad. */
class ForeignTablesTest {
  private static final String ROWS = " VALUES (2, 5), (2, NULL), (3, 7)";
  private static final Suite SUITE = table("t").expect(column("v").notNull());

  private final TestDatabase local = Engine.POSTGRES.create();
  private final TestDatabase remote = Engine.POSTGRES.create();

  @BeforeEach
  void create() {
    remote.execute(
        "CREATE TABLE far (k int, v int) PARTITION BY LIST (k)",
        "CREATE TABLE two PARTITION OF far FOR VALUES IN (2)",
        "CREATE TABLE three PARTITION OF far FOR VALUES IN (3)",
        "INSERT INTO far" + ROWS);
    Login reader = remote.asNewUser("SELECT ON far");
    ForeignServer.create(local, reader.url(), reader.user(), reader.password());
    local.execute(
        "CREATE TABLE t (k int, v int) PARTITION BY LIST (k)",
        "CREATE TABLE near PARTITION OF t FOR VALUES IN (1)",
        "CREATE FOREIGN TABLE far PARTITION OF t FOR VALUES IN (2, 3) SERVER remote",
        "INSERT INTO t VALUES (1, 1)");
  }

  @AfterEach
  void drop() {
    local.close();
    remote.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TRUNCATE far; INSERT INTO far" + ROWS,
        "TRUNCATE two; INSERT INTO two VALUES (2, 5), (2, NULL)"
      })
  void aRemoteReloadHidesNoRow(String reload) throws Exception {
    for (DataSource user :
        List.of(local.dataSource(), local.asNewUser("SELECT ON t").dataSource())) {
      SuiteResult result = during(reload, () -> Validator.on(user).validate(SUITE));

      assertThat(result.rows()).hasValue(4);
      assertThat(result.results().get(0).failingRows()).hasValue(1);
    }
  }

  @Test
  void inTheCallersTransactionAReloadIsAnError() throws Exception {
    try (Connection connection = local.connect()) {
      connection.setAutoCommit(false);
      SuiteResult result =
          during(
              "TRUNCATE far; INSERT INTO far" + ROWS,
              () -> Validator.on(connection).validate(SUITE));

      assertThat(result.outcome()).isEqualTo(Outcome.ERROR);
      assertThat(result.results().get(0).message())
          .endsWith("accept what public.far shows with withVisibleRowsOnly()");
    }
  }

  @Test
  void aForeignTableThatOnlyTheCallerReadDoesNotMatter() throws SQLException {
    remote.execute("TRUNCATE far");
    try (Connection connection = local.connect();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.execute("SELECT * FROM far");

      assertThat(Validator.on(connection).validate(SUITE.on("near")).summary())
          .startsWith("near: PASS")
          .hasLineCount(1);
    }
  }

  @Test
  void aForeignTableMayReallyBeEmptyOrKeepGrowing() {
    remote.execute("TRUNCATE far");
    assertThat(Validator.on(local.dataSource()).validate(SUITE).outcome()).isEqualTo(Outcome.PASS);

    DataSource growing =
        Statements.intercept(
            local.dataSource(), sql -> remote.execute("INSERT INTO far VALUES (3, 1)"));
    assertThat(Validator.on(growing).validate(SUITE).outcome()).isEqualTo(Outcome.PASS);
  }

  @Test
  void theReportSaysThatItCoversWhatTheRemoteUserIsShown() {
    remote.execute(
        "ALTER TABLE far ENABLE ROW LEVEL SECURITY", "CREATE POLICY good ON far USING (v > 0)");
    Validator validator = Validator.on(local.dataSource());
    ValidationReport report = validator.validate(SUITE);

    assertThat(List.of(report.toString(), report.summary()))
        .allMatch(
            text ->
                text.contains(
                    "\nThis covers only the rows that the remote user is shown of the foreign table public.far."));
    assertThat(validator.validate(SUITE.where("k = 1")).suites().get(0).notes()).isEmpty();
  }

  private SuiteResult during(String reload, Callable<ValidationReport> validation)
      throws Exception {
    try (OpenTransaction loader = new OpenTransaction(remote, reload)) {
      Background<ValidationReport> run = Background.start(validation);
      OpenTransaction.awaitBlocked(remote, 1);
      loader.commit();
      return run.result().suites().get(0);
    }
  }
}
