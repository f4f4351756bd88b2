package dev.assay.integration.faults;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.support.Engine;
import dev.assay.support.PoolOfOne;
import dev.assay.support.PostgresServer;
import dev.assay.support.TestDatabase;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.ds.PGSimpleDataSource;

/** PostgreSQL as it is deployed: replicated, pooled, locked down, or in an old encoding. */
class DeploymentsTest {
  private static final Path PGBOUNCER = Path.of("/usr/sbin/pgbouncer");
  private static final String ROWS =
      "CREATE TABLE t (id int, v int); INSERT INTO t VALUES (1, 1), (1, 0), (2, NULL)";
  private static final Suite SUITE =
      table("t")
          .inZone(ZoneId.of("Asia/Tokyo"))
          .expect(column("v").notNull(), column("id").unique(), everyRow("1 / v > 0"));
  private static final List<String> ANSWERS =
      List.of(
          "FAILED  v not null: 1 row (33.3%)",
          "FAILED  id unique: 2 rows (66.7%); 1 key repeated",
          "ERROR  1 / v > 0: division by zero (SQLSTATE 22012)");

  private static List<String> lines(ValidationReport report) {
    return report.results().stream().map(ExpectationResult::toString).toList();
  }

  private static PGSimpleDataSource at(TestDatabase database, int port) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(database.url());
    source.setPortNumbers(new int[] {port});
    source.setUser(database.user());
    source.setPassword(database.password());
    return source;
  }

  @Test
  void aHotStandbyGivesThePrimarysAnswers() throws SQLException {
    try (PostgresServer server = PostgresServer.start("fsync=off");
        TestDatabase database = server.createDatabase()) {
      database.execute(ROWS);
      int port = PostgresServer.freePort();
      server.run("pg_basebackup", "-D", "standby", "-R", "--checkpoint=fast", "--no-sync");
      server.run("pg_ctl", "start", "-w", "-D", "standby", "-l", "standby.log", "-o", "-p " + port);
      try (Connection connection = at(database, port).getConnection();
          Connection onPrimary = database.connect();
          Statement holder = onPrimary.createStatement();
          PoolOfOne pool = PoolOfOne.of(at(database, port))) {
        // Keeps the primary from removing rows that the standby's snapshot needs.
        holder.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1");
        connection.setAutoCommit(false);
        pool.getConnection().setAutoCommit(false);

        assertThat(lines(Validator.on(at(database, port)).validate(SUITE))).isEqualTo(ANSWERS);
        FollowersFirst onStandby = new FollowersFirst(at(database, port), at(database, port), 1);
        assertThat(lines(onStandby.validator().validate(SUITE))).isEqualTo(ANSWERS);
        assertThat(onStandby.answered()).isPositive();
        FollowersFirst balanced = new FollowersFirst(at(database, port), database.dataSource(), 1);
        assertThat(lines(balanced.validator().validate(SUITE))).isEqualTo(ANSWERS);
        assertThat(balanced.answered()).isZero();
        assertThat(lines(Validator.on(connection).validate(SUITE))).isEqualTo(ANSWERS);
        assertThat(lines(Validator.on(pool).validate(SUITE))).isEqualTo(ANSWERS);

        connection.rollback();
        connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        assertThat(lines(Validator.on(connection).validate(SUITE))).isEqualTo(ANSWERS);
        replicate("GRANT SELECT (v), UPDATE ON t TO PUBLIC; ANALYZE t", database, connection);
        assertThat(lines(Validator.on(connection).validate(SUITE))).isEqualTo(ANSWERS);
        replicate("ALTER TABLE t ALTER id SET NOT NULL", database, connection);
        assertThat(lines(Validator.on(connection).validate(SUITE)))
            .allMatch(line -> line.contains("altered after the transaction began"));
      } finally {
        server.run("pg_ctl", "stop", "-w", "-D", "standby", "-m", "immediate");
      }
    }
  }

  private static void replicate(String change, TestDatabase primary, Connection standby)
      throws SQLException {
    primary.execute(change);
    Object end = primary.rows("SELECT pg_current_wal_lsn()").get(0).get(0);
    String replayed = "SELECT 1 WHERE pg_last_wal_replay_lsn() >= '" + end + "'";
    long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
    try (Statement statement = standby.createStatement()) {
      while (!statement.executeQuery(replayed).next()) {
        assertThat(deadline - System.nanoTime()).isPositive();
      }
    }
  }

  @Test
  void behindPgBouncerInTransactionModeNoSettingReachesTheNextClient() throws Exception {
    assumeTrue(Files.isExecutable(PGBOUNCER), "PgBouncer is not installed");
    try (PostgresServer server = PostgresServer.start("fsync=off");
        TestDatabase database = server.createDatabase()) {
      database.execute(ROWS);
      int port = PostgresServer.freePort();
      Files.writeString(
          server.directory().resolve("pgbouncer.ini"),
          String.join(
              "\n",
              "[databases]",
              "* = host=127.0.0.1 port="
                  + server.port()
                  + " user="
                  + database.user()
                  + " password="
                  + database.password(),
              "roomy = host=127.0.0.1 port=%s dbname=%s user=%s password=%s pool_size=2"
                  .formatted(
                      server.port(),
                      at(database, port).getDatabaseName(),
                      database.user(),
                      database.password()),
              "[pgbouncer]",
              "listen_addr = 127.0.0.1",
              "listen_port = " + port,
              "unix_socket_dir =",
              "auth_type = any",
              "pool_mode = transaction",
              "default_pool_size = 1",
              "ignore_startup_parameters = extra_float_digits",
              ""));
      Process bouncer = server.command(PGBOUNCER.toString(), "pgbouncer.ini").start();
      PGSimpleDataSource pooled = at(database, port);
      // What the driver needs behind any pooler that does not track prepared statements.
      pooled.setPrepareThreshold(0);
      try {
        assertThat(
                bouncer
                    .inputReader(StandardCharsets.UTF_8)
                    .lines()
                    .anyMatch(line -> line.contains("process up")))
            .isTrue();
        String before = settings(pooled);

        ValidationReport report =
            Validator.on(pooled)
                .withTimeout(Duration.ofMinutes(1))
                .withConnectionsPerSuite(2)
                .validate(Collections.nCopies(8, SUITE), 4);

        assertThat(lines(report))
            .isEqualTo(Collections.nCopies(8, ANSWERS).stream().flatMap(List::stream).toList());
        assertThat(settings(pooled)).isEqualTo(before);

        pooled.setDatabaseName("roomy");
        FollowersFirst two = new FollowersFirst(pooled, pooled, 1);
        assertThat(lines(two.validator().validate(SUITE))).isEqualTo(ANSWERS);
        assertThat(two.answered()).isPositive();
      } finally {
        bouncer.destroyForcibly().waitFor();
      }
    }
  }

  private static String settings(DataSource source) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement();
        ResultSet all =
            statement.executeQuery(
                "SELECT pg_backend_pid() || string_agg(name || '=' || setting, ' ' ORDER BY name) FROM pg_settings")) {
      all.next();
      return all.getString(1);
    }
  }

  @Test
  void aRevokedColumnSpoilsOnlyTheChecksThatReadIt() {
    try (TestDatabase database = Engine.POSTGRES.create()) {
      database.execute(ROWS);

      ValidationReport report =
          Validator.on(database.asNewUser("SELECT (id) ON t").dataSource())
              .validate(SUITE.identifiedBy("v"));

      assertThat(lines(report))
          .containsExactly(
              "ERROR  v not null: permission denied: the user lacks the SELECT privilege on column \"v\" of public.t",
              ANSWERS.get(1),
              "ERROR  1 / v > 0: the user lacks a privilege; grant SELECT on the table and USAGE on its schema: permission denied for table t (SQLSTATE 42501)");
      assertThat(report.result("id unique").samples()).hasToString("[id=1, id=1]");
    }
  }

  @Test
  void rowLevelSecurityIsNoticedInAParentASubqueryAndAView() {
    try (TestDatabase database = Engine.POSTGRES.create()) {
      database.execute(
          ROWS,
          "CREATE TABLE hidden AS TABLE t",
          "ALTER TABLE hidden ENABLE ROW LEVEL SECURITY",
          "CREATE VIEW w WITH (security_invoker) AS TABLE hidden");
      Validator validator = Validator.on(database.asNewUser("SELECT ON t, hidden, w").dataSource());

      ValidationReport report =
          validator.validate(
              List.of(
                  table("w").expect(column("v").notNull()),
                  table("t")
                      .expect(
                          column("id").references("hidden", "id"),
                          everyRow("NOT EXISTS (SELECT FROM hidden)"),
                          column("id").notNull())));

      assertThat(report.failures())
          .hasSize(3)
          .allMatch(result -> result.message().startsWith("row-level security may hide rows"));
      assertThat(report.result("id not null").status()).isEqualTo(Status.PASSED);
    }
  }

  @ParameterizedTest
  @CsvSource({"SQL_ASCII, ERROR", "WIN1252, ERROR", "LATIN1, PASSED"})
  void textThatIsNotAsciiIsJudgedOnlyWhereCharactersAreUnicode(String encoding, Status expected)
      throws SQLException {
    try (TestDatabase database = Engine.POSTGRES.create()) {
      String name = "encoded_" + UUID.randomUUID().toString().replace("-", "");
      database.execute(
          "CREATE DATABASE " + name + " TEMPLATE template0 ENCODING '" + encoding + "' LOCALE 'C'");
      String url = database.url().replaceFirst("/\\w+(\\?|$)", "/" + name + "$1");
      try (Connection connection =
              DriverManager.getConnection(url, database.user(), database.password());
          Statement statement = connection.createStatement()) {
        statement.execute(
            "CREATE TABLE t (plain text, accented text); INSERT INTO t VALUES ('e', 'é'), (NULL, NULL)");
        for (Suite suite : List.of(table("t"), query("TABLE t"))) {
          ValidationReport report =
              Validator.on(connection)
                  .validate(
                      suite.expect(
                          column("plain").matches("^.$"),
                          column("accented").in("é").unique(),
                          column("accented").matches("^.$").lengthAtMost(1)));

          assertThat(report.results())
              .extracting(ExpectationResult::status)
              .containsExactly(Status.PASSED, Status.PASSED, Status.PASSED, expected, expected);
          assertThat(report.failures())
              .allMatch(result -> result.message().contains("only in a UTF-8 database"));
        }
      } finally {
        database.execute("DROP DATABASE " + name);
      }
    }
  }
}
