package dev.assay.integration.faults;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.assay.AssayException;
import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.support.Background;
import dev.assay.support.Engine;
import dev.assay.support.OpenTransaction;
import dev.assay.support.SilencingProxy;
import dev.assay.support.Statements;
import dev.assay.support.TestDatabase;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

/** A run gives way to the application: its locks, its migrations and its session's limits. */
class YieldingTest {
  private static final Suite ORDERS =
      table("child").expect(column("parent").references("parent", "id"));

  private final TestDatabase db = Engine.POSTGRES.create();
  private final Validator validator = Validator.on(db.dataSource());

  @BeforeEach
  void create() {
    db.execute(
        "CREATE TABLE parent AS SELECT 1 AS id",
        "CREATE TABLE child AS SELECT generate_series(1, 3) AS parent");
  }

  @AfterEach
  void drop() {
    db.close();
  }

  /** Whoever has waited for a second looks for the deadlock, and is ended if there is one. */
  @ParameterizedTest
  @CsvSource({"parent, child, 0", "parent, child, 1200", "child, parent, 0", "child, parent, 1200"})
  void aMigrationOfTwoTablesLivesAndTheRunTriesAgain(String first, String second, int pause)
      throws Exception {
    try (OpenTransaction migration = new OpenTransaction(db)) {
      AtomicBoolean begun = new AtomicBoolean();
      DataSource racing =
          Statements.intercept(
              db.dataSource(),
              sql -> {
                if (sql.contains("\"public\".\"child\"") && !begun.getAndSet(true)) {
                  migration.execute("ALTER TABLE " + first + " ADD note text");
                }
              });
      Background<ValidationReport> run =
          Background.start(() -> Validator.on(racing).validate(ORDERS));
      OpenTransaction.awaitBlocked(db, 1);
      Thread.sleep(pause);
      migration.execute("ALTER TABLE " + second + " ADD note text");
      migration.commit();

      assertThat(run.result().results().get(0).failingRows()).hasValue(2);
    }
  }

  @Test
  void theRunStopsWaitingWhenItsCallerBlocksTheMigration() throws Exception {
    try (OpenTransaction migration = new OpenTransaction(db, "ALTER TABLE parent ADD note text");
        Connection caller = db.connect();
        Statement statement = caller.createStatement()) {
      caller.setAutoCommit(false);
      statement.execute("INSERT INTO child VALUES (1)");
      Background<ValidationReport> run =
          Background.start(
              () -> {
                ValidationReport report = Validator.on(caller).validate(ORDERS);
                caller.commit();
                return report;
              });
      OpenTransaction.awaitBlocked(db, 1);
      migration.execute("ALTER TABLE child ADD note text");

      assertThat(run.result().results().get(0).message())
          .startsWith("timed out waiting for a lock");
    }
    assertThat(db.count("SELECT COUNT(*) FROM child")).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({"3, PASSED", "4, ERROR"})
  void aDeadlockIsTriedFourTimesInAll(int deadlocks, Status status) {
    AtomicInteger scans = new AtomicInteger();
    DataSource losing =
        Statements.intercept(
            db.dataSource(),
            sql -> {
              if (sql.startsWith("SELECT COUNT(*)") && scans.incrementAndGet() <= deadlocks) {
                throw new SQLException("deadlock detected", "40P01");
              }
            });

    assertThat(
            Validator.on(losing)
                .validate(table("child").expect(column("parent").notNull()))
                .results())
        .map(ExpectationResult::status)
        .containsExactly(status);
  }

  @Test
  void aFunctionThatRefusesToWaitIsNotCalledForEver() {
    db.execute(
        "CREATE FUNCTION busy() RETURNS boolean LANGUAGE plpgsql AS 'BEGIN RAISE lock_not_available; END'");

    assertThat(validator.validate(table("child").expect(everyRow("busy()"))).outcome())
        .isEqualTo(Outcome.ERROR);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lock_timeout", "statement_timeout"})
  void theSessionsLimitBoundsTheWholeWait(String setting) throws Exception {
    try (OpenTransaction holder = new OpenTransaction(db, "LOCK child");
        Connection connection = db.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("SET " + setting + " = 300");

      assertThat(
              Background.start(() -> Validator.on(connection).validate(ORDERS)).result().results())
          .map(ExpectationResult::message)
          .containsExactly("timed out waiting for a lock (SQLSTATE 55P03)");
    }
  }

  @ParameterizedTest
  @CsvSource({"POSTGRES, true", "POSTGRES, false", "REDSHIFT, true", "REDSHIFT, false"})
  void aStricterStatementTimeoutOfTheSessionHolds(Engine engine, boolean autoCommit)
      throws SQLException {
    try (TestDatabase slow = engine.create();
        Connection connection = slow.connect();
        Statement statement = connection.createStatement()) {
      slow.execute("CREATE VIEW slow AS SELECT 1 AS id FROM pg_sleep(5)");
      statement.execute("SET statement_timeout TO 500");
      connection.setAutoCommit(autoCommit);
      ThrowingCallable run =
          () ->
              Validator.on(connection)
                  .withTimeout(Duration.ofMinutes(1))
                  .validate(table("slow").expect(column("id").notNull()))
                  .throwIfFailed();

      assertThatThrownBy(run).hasMessageContaining("timed out or was cancelled on the server");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parts", "view_of_parts"})
  void partitionsOutsideTheScopeAreNeitherLockedNorWaitedFor(String name) throws Exception {
    db.execute(
        "CREATE TABLE parts (k int, parent int) PARTITION BY LIST (k)",
        "DO $$BEGIN FOR k IN 1..50 LOOP EXECUTE format('CREATE TABLE p%s PARTITION OF parts FOR VALUES IN (%s)', k, k); END LOOP; END$$",
        "INSERT INTO parts VALUES (5, 1), (5, 1), (5, 2), (6, 9)",
        "CREATE VIEW view_of_parts AS SELECT * FROM parts");
    List<String> others =
        IntStream.rangeClosed(1, 50).filter(k -> k != 5).mapToObj(k -> "p" + k).toList();
    Suite suite =
        table(name)
            .where(column("k").equalTo(5))
            .expect(column("parent").atMost(1).unique().references("parent", "id"));

    try (OpenTransaction holder = new OpenTransaction(db, "LOCK " + String.join(", ", others))) {
      assertThat(Background.start(() -> validator.validate(suite)).result().results())
          .map(result -> result.failingRows().orElseThrow())
          .containsExactly(1L, 2L, 1L);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT COUNT(*)", "SELECT version()"})
  void aTimeoutEndsARunWhoseServerStopsAnswering(String lastHeard) throws Exception {
    try (SilencingProxy proxy = new SilencingProxy(db)) {
      DataSource dying =
          Statements.intercept(
              proxy.login("cancelSignalTimeout=1").dataSource(),
              sql -> {
                if (sql.startsWith(lastHeard)) {
                  proxy.silence();
                }
              });
      Background<ValidationReport> run =
          Background.start(
              () -> Validator.on(dying).withTimeout(Duration.ofMillis(500)).validate(ORDERS));

      assertThatThrownBy(run::result).isInstanceOf(AssayException.class);
    }
  }

  @Test
  void theConnectionKeepsItsOwnNetworkTimeout() throws SQLException {
    try (Connection connection = db.connect()) {
      connection.setNetworkTimeout(Runnable::run, 900_000);
      ValidationReport report =
          Validator.on(connection).withTimeout(Duration.ofMinutes(1)).validate(ORDERS);

      assertThat(report.outcome()).isEqualTo(Outcome.FAIL);
      assertThat(connection.getNetworkTimeout()).isEqualTo(900_000);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "&password=",
        ";PWD=",
        "%26password%3D",
        "?user=bob;password=",
        "&password",
        ",pass=",
        "?user=bob:",
        "?user=bob%20"
      })
  void aMistypedUrlShowsNoPartOfItsPassword(String slip) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUser(db.user());
    source.setPassword(db.password());
    source.setUrl(db.url() + slip + "Zq7x".repeat(20));
    StringWriter trace = new StringWriter();
    catchThrowable(() -> Validator.on(source).validate(ORDERS).throwIfFailed())
        .printStackTrace(new PrintWriter(trace));

    assertThat(trace.toString()).contains("cannot start a run").doesNotContain("Zq");
  }
}
