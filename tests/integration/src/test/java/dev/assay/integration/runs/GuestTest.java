package dev.assay.integration.runs;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.dialect.Statements;
import dev.assay.support.Engine;
import dev.assay.support.PoolOfOne;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A run inside a transaction that is not its own, however the caller began it. */
class GuestTest {
  private static final Suite SUITE = table("t").expect(column("v").notNull().unique());
  private static final Suite DIVIDING = SUITE.expect(everyRow("1 / v > 0"));

  @ParameterizedTest
  @EnumSource
  void aTransactionBegunInSqlIsNeitherRolledBackNorCommitted(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Connection connection = database.connect()) {
      database.execute("CREATE TABLE t (v int)");
      Statements sql = new JdbcStatements(connection);
      sql.execute("BEGIN");
      sql.execute("INSERT INTO t VALUES (NULL)");

      ValidationReport report = Validator.on(connection).validate(SUITE);

      assertThat(report.results().get(0).failingRows()).hasValue(1);
      assertThat(database.count("SELECT COUNT(*) FROM t")).isZero();
      sql.execute("COMMIT");
      assertThat(database.count("SELECT COUNT(*) FROM t")).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES"})
  void aSharedConnectionKeepsASavepointFromBeforeItsFirstWrite(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        PoolOfOne shared = PoolOfOne.of(database.dataSource());
        Connection connection = shared.getConnection()) {
      database.execute("CREATE TABLE t (v int)");
      connection.setAutoCommit(false);
      Savepoint beforeLoad = connection.setSavepoint();

      Validator.on(shared).validate(SUITE).throwIfFailed();

      new JdbcStatements(connection).execute("INSERT INTO t VALUES (1)");
      connection.rollback(beforeLoad);
      connection.commit();
      assertThat(database.count("SELECT COUNT(*) FROM t")).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "autosave=always",
        "autosave=always&cleanupSavepoints=true",
        "autosave=conservative",
        "preferQueryMode=simple",
        "prepareThreshold=-1",
        "defaultRowFetchSize=1"
      })
  void theDriversOptionsChangeNothing(String options) throws SQLException {
    try (TestDatabase database = Engine.POSTGRES.create();
        Connection connection =
            DriverManager.getConnection(
                database.url() + (database.url().contains("?") ? "&" : "?") + options,
                database.user(),
                database.password())) {
      database.execute("CREATE TABLE t (v int)", "INSERT INTO t VALUES (0)");
      Validator validator = Validator.on(connection);
      assertThat(statuses(validator.validate(DIVIDING)))
          .containsExactly(Status.PASSED, Status.PASSED, Status.ERROR);

      connection.setAutoCommit(false);
      new JdbcStatements(connection).execute("INSERT INTO t VALUES (0)");
      assertThat(statuses(validator.validate(DIVIDING)))
          .containsExactly(Status.PASSED, Status.FAILED, Status.ERROR);
      new JdbcStatements(connection).execute("INSERT INTO t VALUES (0)");
      connection.commit();

      assertThat(database.count("SELECT COUNT(*) FROM t")).isEqualTo(3);
    }
  }

  @Test
  void threadsThatShareOneConnectionTakeTurns() throws SQLException {
    try (TestDatabase database = Engine.POSTGRES.create();
        Connection connection = database.connect()) {
      database.execute("CREATE TABLE t (v int)");
      connection.setAutoCommit(false);
      new JdbcStatements(connection).execute("INSERT INTO t VALUES (0)");
      Validator validator = Validator.on(connection);
      ExecutorService threads = Executors.newFixedThreadPool(4);

      List<CompletableFuture<ValidationReport>> runs =
          IntStream.range(0, 24)
              .mapToObj(
                  i ->
                      CompletableFuture.supplyAsync(
                          () -> validator.withSamples(i).validate(DIVIDING), threads))
              .toList();
      threads.shutdown();

      assertThat(runs)
          .map(run -> statuses(run.join()))
          .containsOnly(List.of(Status.PASSED, Status.PASSED, Status.ERROR));
      connection.commit();
      assertThat(database.count("SELECT COUNT(*) FROM t")).isEqualTo(1);
    }
  }

  private static List<Status> statuses(ValidationReport report) {
    return report.results().stream().map(ExpectationResult::status).toList();
  }
}
