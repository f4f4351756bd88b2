package dev.assay.integration.runs;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.percent;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.assay.AssayException;
import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Progress;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.support.Engine;
import dev.assay.support.PoolOfOne;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a run promises about the things that only PostgreSQL has. */
class PostgresRunsTest {
  private static final Suite POSITIVE = table("t").expect(column("v").atLeast(0).unique());

  private TestDatabase database;

  @BeforeEach
  void createDatabase() {
    database = Engine.POSTGRES.create();
  }

  @AfterEach
  void dropDatabase() {
    if (database != null) {
      database.close();
    }
  }

  @Test
  void inUsesTheColumnsOwnEquality() {
    database.execute(
        "CREATE EXTENSION citext",
        "CREATE TYPE state AS ENUM ('paid', 'void')",
        "CREATE DOMAIN code AS char(4)",
        "CREATE TABLE t (state state, name citext, code code)",
        "INSERT INTO t VALUES ('paid', 'Ann', 'A'), ('void', 'ANN', 'B')");
    Suite suite =
        table("t")
            .expect(
                column("state").in("paid").in("no such label"),
                column("name").in("ann").unique(),
                column("code").in("A"));

    assertThat(failingRows(suite)).containsExactly(1L, 2L, 0L, 2L, 1L);
  }

  @Test
  void aQuestionMarkIsAnOperator() {
    database.execute("CREATE TABLE t (doc jsonb)", "INSERT INTO t VALUES ('{\"a\":1}'), ('{}')");

    assertThat(failingRows(table("t").expect(everyRow("doc ? 'a'")))).containsExactly(1L);
  }

  @Test
  void partitionedTablesAndMaterialisedViewsWorkLikeTables() {
    database.execute(
        "CREATE TABLE t (v int, part int) PARTITION BY LIST (part)",
        "CREATE TABLE t1 PARTITION OF t FOR VALUES IN (1)",
        "CREATE TABLE t2 PARTITION OF t FOR VALUES IN (2)",
        "INSERT INTO t VALUES (-1, 1), (5, 1), (5, 2)",
        "CREATE MATERIALIZED VIEW kept AS SELECT * FROM t");

    assertThat(failingRows(POSITIVE)).containsExactly(1L, 2L);
    assertThat(failingRows(POSITIVE.on("kept"))).containsExactly(1L, 2L);
  }

  @Test
  void aToleranceIsOfTheRowsThatTheCheckAppliesTo() {
    database.execute(
        "CREATE UNLOGGED TABLE t AS SELECT n <= 1000 AS shipped, NULL::date AS shipped_at FROM generate_series(1, 1000000) n");
    Check check =
        column("shipped_at").notNull().when(column("shipped").in(true)).tolerating(percent(1));

    assertThat(validator().validate(table("t").expect(check)).failures())
        .map(ExpectationResult::message)
        .containsExactly("1,000 rows (100%), over the tolerance of 1%");
  }

  @Test
  void rowsThatAPolicyHidesAreAnErrorUnlessTheCallerAcceptsIt() {
    database.execute(
        "CREATE TABLE t AS VALUES (-1), (-1)",
        "ALTER TABLE t RENAME column1 TO v",
        "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
        "CREATE POLICY positive ON t USING (v > 0)");
    Validator limited = Validator.on(database.asNewUser("SELECT ON t").dataSource());

    assertThat(limited.validate(POSITIVE).results())
        .allMatch(
            result ->
                result.status() == Status.ERROR && result.message().contains("row-level security"));
    assertThat(limited.withVisibleRowsOnly().validate(POSITIVE.mayBeEmpty()).outcome())
        .isEqualTo(Outcome.PASS);
  }

  @Test
  void aReloadDuringTheRunNeverReadsAsAnEmptyTable() {
    database.execute("CREATE TABLE t (v int)", "INSERT INTO t VALUES (-1)");
    AtomicBoolean reloaded = new AtomicBoolean();
    Consumer<Progress> reload =
        progress -> {
          if (!reloaded.getAndSet(true)) {
            database.execute(
                "SET lock_timeout = '5s'",
                "BEGIN; TRUNCATE t; INSERT INTO t VALUES (-2), (-3); COMMIT");
          }
        };

    ValidationReport report = validator().withListener(reload).validate(POSITIVE);

    assertThat(report.results().get(0).failingRows()).hasValue(2);
  }

  @Test
  void onlyTheNamedColumnsAreRead() {
    database.execute("CREATE TABLE t (v int, secret int)", "INSERT INTO t VALUES (-1, 1), (-1, 2)");
    Validator limited = Validator.on(database.asNewUser("SELECT (v) ON t").dataSource());

    assertThat(limited.validate(POSITIVE.expect(column("secret").notNull())).results())
        .map(result -> result.status() + " " + result.samples().size())
        .containsExactly("FAILED 2", "FAILED 2", "ERROR 0");
  }

  @Test
  void everySettingIsAsBeforeInsideAndOutsideTheCallersTransaction() throws SQLException {
    database.execute("CREATE TABLE t (v int)", "INSERT INTO t VALUES (-1)");
    Suite suite = POSITIVE.inZone(ZoneId.of("Asia/Tokyo")).expect(everyRow("1 / (v + 1) > 0"));
    try (PoolOfOne pool = PoolOfOne.of(database.dataSource())) {
      Connection connection = pool.getConnection();
      for (boolean autoCommit : List.of(true, false)) {
        connection.setAutoCommit(autoCommit);
        List<String> before = settings(connection);

        assertThat(Validator.on(pool).withTimeout(Duration.ofMinutes(1)).validate(suite).outcome())
            .isEqualTo(Outcome.FAIL);

        assertThat(settings(connection)).isEqualTo(before);
      }
    }
  }

  @Test
  void aLostConnectionThrows() {
    database.execute("CREATE TABLE t (v int)", "INSERT INTO t VALUES (1)");
    Suite suite = table("t").expect(everyRow("pg_terminate_backend(pg_backend_pid())"));

    assertThatExceptionOfType(AssayException.class)
        .isThrownBy(() -> validator().validate(suite))
        .withMessageContaining("the connection to the database was lost");
  }

  private static List<String> settings(Connection connection) throws SQLException {
    return new JdbcStatements(connection)
        .list("SELECT name || '=' || setting FROM pg_settings ORDER BY 1", row -> row.getString(1));
  }

  private List<Long> failingRows(Suite suite) {
    return validator().validate(suite).results().stream()
        .map(result -> result.failingRows().orElse(-1))
        .toList();
  }

  private Validator validator() {
    return Validator.on(database.dataSource());
  }
}
