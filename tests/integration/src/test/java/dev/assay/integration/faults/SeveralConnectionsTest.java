package dev.assay.integration.faults;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.noRows;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Cancellation;
import dev.assay.ExpectationResult;
import dev.assay.Progress;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.SuiteResult;
import dev.assay.Validator;
import dev.assay.addon.SimpleDataSource;
import dev.assay.support.Background;
import dev.assay.support.Engine;
import dev.assay.support.PoolOfOne;
import dev.assay.support.Statements;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A suite on several connections has the results that it has on one. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SeveralConnectionsTest {
  private static final String RELOAD = "INSERT INTO t VALUES (7, 7), (8, 8), (9, 9), (10, 9)";

  private static final Suite SUITE =
      table("t")
          .expect(
              column("id").unique(),
              rowCount().atLeast(1),
              column("v").notNull().per("id"),
              column("v").references("parent", "id"),
              column("v").notNull());

  private TestDatabase database;

  @BeforeAll
  void createDatabase() {
    database = Engine.POSTGRES.create();
  }

  @AfterAll
  void dropDatabase() {
    if (database != null) {
      database.close();
    }
  }

  @BeforeEach
  void reset() {
    database.execute(
        """
        DROP SCHEMA public CASCADE; CREATE SCHEMA public;
        CREATE TABLE t (id int, v int); INSERT INTO t VALUES (1, 1), (1, 0), (2, NULL);
        CREATE TABLE parent AS SELECT 1 AS id""");
  }

  private static SuiteResult run(Validator validator, Suite suite) {
    return validator.validate(suite).suites().get(0);
  }

  private List<ExpectationResult> alone(Suite suite) {
    return run(Validator.on(database.dataSource()), suite).results();
  }

  /** Its connections have run a statement of the caller's. */
  private DataSource after(String sql) {
    return new SimpleDataSource(
        () -> {
          Connection connection = database.connect();
          try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
          }
          return connection;
        });
  }

  @Test
  void resultsSamplesAndProgressAreThoseOfOneConnection() {
    FollowersFirst sources = new FollowersFirst(database.dataSource(), database.dataSource(), 2);
    List<Progress> progress = new ArrayList<>();
    SuiteResult result = run(sources.validator().withListener(progress::add), SUITE);

    assertThat(result.results()).isEqualTo(alone(SUITE));
    assertThat(result.results()).filteredOn(each -> each.status() == Status.FAILED).hasSize(4);
    assertThat(result.statements()).isEqualTo(4);
    assertThat(sources.answered()).isEqualTo(3);
    assertThat(progress).extracting(Progress::done).containsExactly(0, 1, 2, 3);
    assertThat(progress)
        .extracting(Progress::sql)
        .containsExactlyInAnyOrderElementsOf(
            Validator.on(database.dataSource()).plan(SUITE).statements());
  }

  @Test
  void aWriteBeforeAFollowerJoinsIsNotSeen() {
    List<ExpectationResult> before = alone(SUITE);
    FollowersFirst sources =
        new FollowersFirst(
            database.dataSource(), after("DELETE FROM t; DELETE FROM parent; " + RELOAD), 1);

    assertThat(run(sources.validator(), SUITE).results()).isEqualTo(before);
    assertThat(sources.answered()).isEqualTo(3);
  }

  /** From the first plan on, the run's own connection holds the table's lock. */
  @ParameterizedTest
  @ValueSource(strings = {"TRUNCATE t", "ALTER TABLE t RENAME TO old; CREATE TABLE t (LIKE old)"})
  void aTableThatIsReplacedAfterTheExportIsReadWhollyNew(String change) {
    Suite suite = table("t").expect(rowCount().atLeast(1), column("v").unique());
    AtomicBoolean due = new AtomicBoolean(true);
    DataSource leader =
        Statements.intercept(
            database.dataSource(),
            sql -> {
              if (sql.startsWith("EXPLAIN") && due.getAndSet(false)) {
                database.execute(change + "; " + RELOAD);
              }
            });
    FollowersFirst sources = new FollowersFirst(leader, database.dataSource(), 1);
    SuiteResult result = run(sources.validator(), suite);

    assertThat(result.results()).isEqualTo(alone(suite));
    assertThat(result.rows()).hasValue(4);
    assertThat(sources.answered()).isEqualTo(2);
  }

  /** No lock prevents this, and the run's own connection sees nothing of it. */
  @Test
  void aSchemaThatIsSwappedForAFollowerAndSwappedBackHidesNoRow() {
    String swap =
        "ALTER SCHEMA public RENAME TO was; ALTER SCHEMA spare RENAME TO public; ALTER SCHEMA was RENAME TO spare";
    Suite suite = table("t").expect(rowCount().atLeast(1), noRows("SELECT * FROM parent"));
    database.execute(
        "CREATE SCHEMA spare; CREATE TABLE spare.t (LIKE t); CREATE TABLE spare.parent (LIKE parent)");
    FollowersFirst sources = new FollowersFirst(database.dataSource(), after(swap), 1);
    AtomicBoolean due = new AtomicBoolean(true);
    sources.beforeLeaderReads(
        () -> {
          if (due.getAndSet(false)) {
            database.execute(swap);
          }
        });

    assertThat(run(sources.validator(), suite).results()).isEqualTo(alone(suite));
    assertThat(sources.answered()).isOne();
  }

  @Test
  void aMigrationThatQueuesBetweenTheConnectionsWaitsOnlyForTheRun() throws Exception {
    List<ExpectationResult> before = alone(SUITE);
    CompletableFuture<Background<Boolean>> migration = new CompletableFuture<>();
    DataSource late =
        new SimpleDataSource(
            () -> {
              migration.complete(
                  Background.start(
                      () -> {
                        database.execute("TRUNCATE t");
                        return true;
                      }));
              awaitSession("wait_event_type = 'Lock'");
              return database.connect();
            });
    FollowersFirst sources = new FollowersFirst(database.dataSource(), late, 1);

    assertThat(run(sources.validator(), SUITE).results()).isEqualTo(before);
    assertThat(sources.answered()).isZero();
    assertThat(migration.join().result()).isTrue();
  }

  private long sessions(String condition) {
    return database.count(
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND "
            + condition);
  }

  private void awaitSession(String condition) {
    long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
    while (sessions(condition) == 0) {
      assertThat(deadline - System.nanoTime()).isPositive();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET datestyle = 'ISO, DMY'",
        "SET ROLE pg_read_all_data",
        "CREATE TEMPORARY TABLE parent (id int)",
        "BEGIN; DELETE FROM parent"
      })
  void aConnectionWhoseSessionDiffersAnswersNothing(String difference) {
    Suite suite = table("t").expect(rowCount().atLeast(1), noRows("SELECT * FROM parent"));
    FollowersFirst sources = new FollowersFirst(database.dataSource(), after(difference), 1);

    assertThat(run(sources.validator(), suite).results()).isEqualTo(alone(suite));
    assertThat(sources.answered()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE VIEW mine AS SELECT * FROM t WHERE id::text = current_setting('app.tenant', true)",
        "CREATE FUNCTION tenant() RETURNS int STABLE LANGUAGE plpgsql AS 'BEGIN RETURN current_setting(''app.tenant'', true); END';"
            + " CREATE VIEW mine AS SELECT * FROM t WHERE id = tenant()",
        "CREATE VIEW mine AS SELECT * FROM t WHERE id = 1 AND now() > '2000-01-01'",
        "CREATE VIEW mine AS SELECT * FROM t WHERE id = 1 AND CURRENT_DATE > '2000-01-01'",
        "CREATE TEMPORARY TABLE mine AS SELECT * FROM t WHERE id = 1"
      })
  void whatOnlyTheRunsOwnSessionKnowsIsReadThere(String mine) {
    AtomicInteger borrowed = new AtomicInteger();
    DataSource own = after("SET app.tenant = 1; " + mine);
    DataSource source =
        new SimpleDataSource(
            () -> borrowed.getAndIncrement() == 0 ? own.getConnection() : database.connect());
    SuiteResult result =
        run(
            Validator.on(source).withConnectionsPerSuite(4),
            table("mine").expect(rowCount().atLeast(1), column("id").unique()));

    assertThat(result.results().get(1).failingRows()).hasValue(2);
    assertThat(borrowed).hasValue(1);
  }

  @Test
  void aBrokenCheckSpoilsNoOther() {
    Suite suite =
        SUITE.expect(
            everyRow("1 / v > 0").per("id"),
            noRows("SELECT * FROM missing"),
            everyRow("2 / v > 0"));
    FollowersFirst sources = new FollowersFirst(database.dataSource(), database.dataSource(), 2);
    SuiteResult result = run(sources.validator(), suite);

    assertThat(result.results()).isEqualTo(alone(suite));
    assertThat(result.results()).filteredOn(each -> each.status() == Status.ERROR).hasSize(3);
    assertThat(sources.answered()).isPositive();
  }

  @Test
  void aFollowerThatIsKilledGivesItsStatementBack() {
    DataSource dying =
        Statements.intercept(
            after("SET application_name = follower"),
            sql -> {
              if (sql.startsWith("SELECT") && sql.contains("\"t\"")) {
                database.execute(
                    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'follower'");
              }
            });
    FollowersFirst sources = new FollowersFirst(database.dataSource(), dying, 1);

    assertThat(run(sources.validator(), SUITE).results()).isEqualTo(alone(SUITE));
    assertThat(sources.failed()).isOne();
  }

  @Test
  void aPoolWithNothingFreeIsNotWaitedFor() throws InterruptedException {
    AtomicBoolean free = new AtomicBoolean(true);
    CountDownLatch gaveUp = new CountDownLatch(3);
    DataSource pool =
        new SimpleDataSource(
            () -> {
              try {
                new CountDownLatch(free.getAndSet(false) ? 0 : 1).await();
                return database.connect();
              } catch (InterruptedException interrupt) {
                gaveUp.countDown();
                throw new SQLException(interrupt);
              }
            });

    assertThat(run(Validator.on(pool).withConnectionsPerSuite(8), SUITE).results())
        .isEqualTo(alone(SUITE));
    assertThat(gaveUp.await(20, TimeUnit.SECONDS)).isTrue();
  }

  @Test
  void oneConnectionThatEveryoneIsGivenIsUsedOnce() throws SQLException {
    try (PoolOfOne pool = PoolOfOne.of(database.dataSource())) {
      assertThat(run(Validator.on(pool).withConnectionsPerSuite(4), SUITE).results())
          .isEqualTo(alone(SUITE));
    }
  }

  @Test
  void aUserWhoMayNotExportHasOneConnection() {
    database.execute("REVOKE EXECUTE ON FUNCTION pg_export_snapshot FROM PUBLIC");
    DataSource source =
        database.asNewUser("USAGE ON SCHEMA public", "SELECT ON t, parent").dataSource();

    assertThat(run(Validator.on(source).withConnectionsPerSuite(4), SUITE).results())
        .isEqualTo(alone(SUITE));
  }

  @Test
  void theCallersTransactionIsReadAlone() {
    SuiteResult result =
        run(
            Validator.on(after("BEGIN; DELETE FROM t WHERE v = 0")).withConnectionsPerSuite(4),
            SUITE);

    assertThat(result.results().get(0).status()).isEqualTo(Status.PASSED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"timeout", "cancellation", "interrupt"})
  void stoppingTheRunStopsAFollowersQuery(String how) throws Exception {
    // Left alone, this would count for hours.
    Suite suite =
        table("t")
            .expect(
                rowCount().atLeast(1),
                noRows(
                    "SELECT a FROM generate_series(1, 100000) a, generate_series(1, 100000) b WHERE a + b < 0"));
    FollowersFirst sources =
        new FollowersFirst(
            after("SET idle_in_transaction_session_timeout = 1200"),
            after("SET application_name = follower"),
            1);
    sources.onlyUntilAStatementStarts();
    Cancellation cancellation = new Cancellation();
    Validator validator =
        sources
            .validator()
            .withCancellation(cancellation)
            .withTimeout(Duration.ofMillis(how.equals("timeout") ? 2_000 : 60_000));
    Background<SuiteResult> run = Background.start(() -> run(validator, suite));
    String counting =
        "application_name = 'follower' AND state = 'active' AND query LIKE 'SELECT%generate_series%'";
    if (!how.equals("timeout")) {
      awaitSession(counting);
      awaitSession("state = 'idle in transaction' AND query LIKE '%\"t\"'");
      Runnable stop = how.equals("interrupt") ? run::interrupt : cancellation::cancel;
      stop.run();
    }

    assertThat(run.result().results())
        .extracting(ExpectationResult::status)
        .containsExactly(
            Status.PASSED, how.equals("timeout") ? Status.ERROR : Status.NOT_EVALUATED);
    assertThat(sources.failed()).isOne();
    assertThat(sessions(counting)).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = "POSTGRES", mode = EnumSource.Mode.EXCLUDE)
  void otherDatabasesUseOneConnection(Engine engine) {
    try (TestDatabase other = engine.create()) {
      other.execute("CREATE TABLE t (id int)", "INSERT INTO t VALUES (1), (1)");
      AtomicInteger borrowed = new AtomicInteger();
      DataSource source =
          new SimpleDataSource(
              () -> {
                borrowed.incrementAndGet();
                return other.connect();
              });
      SuiteResult result =
          run(
              Validator.on(source).withConnectionsPerSuite(4),
              table("t").expect(column("id").notNull(), column("id").unique()));

      assertThat(result.results().get(1).failingRows()).hasValue(2);
      assertThat(borrowed).hasValue(1);
    }
  }

  @Test
  void noConnectionsAreRefused() {
    assertThatThrownBy(() -> Validator.on(database.dataSource()).withConnectionsPerSuite(0))
        .hasMessage("use at least one connection, not 0");
  }
}
