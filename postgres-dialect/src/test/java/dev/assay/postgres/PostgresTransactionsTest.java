package dev.assay.postgres;

import static dev.assay.Expectations.aggregate;
import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Statistic;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Statements;
import dev.assay.support.PoolOfOne;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What a run does to its connection, as the server itself tells it. */
class PostgresTransactionsTest extends OnPostgres {
  @Test
  void aTimeLimitIsAlsoTheServers() {
    Suite suite = seeing("statement_timeout", "60001ms");

    assertThat(validator.withTimeout(Duration.ofMinutes(1)).validate(suite).failures()).isEmpty();
  }

  @Test
  void aRunOwnsTheTransactionOfAnIdlePooledConnectionButNotOfAGivenOne() throws SQLException {
    try (PoolOfOne pool = PoolOfOne.of(database.dataSource())) {
      Connection connection = pool.getConnection();
      connection.setAutoCommit(false);
      Suite own = seeing("transaction_isolation", "repeatable read");
      Suite guest = seeing("transaction_isolation", "read committed");

      assertThat(Validator.on(pool).withDialect(new PostgresDialect()).validate(own).failures())
          .isEmpty();
      assertThat(
              Validator.on(connection)
                  .withDialect(new PostgresDialect())
                  .validate(guest)
                  .failures())
          .isEmpty();
      assertThat(connection.getAutoCommit()).isFalse();
    }
  }

  @Test
  void autoCommitIsOnAgainAfterARun() throws SQLException {
    try (Connection connection = database.connect()) {
      Suite suite = seeing("transaction_read_only", "on");

      assertThat(Validator.on(connection).validate(suite).failures()).isEmpty();
      assertThat(connection.getAutoCommit()).isTrue();
    }
  }

  @Test
  void aTransactionHoldsWorkOnceItHasWritten() throws SQLException {
    try (Connection connection = database.connect()) {
      connection.setAutoCommit(false);
      Statements statements = new JdbcStatements(connection);
      Dialect dialect = new PostgresDialect();

      assertThat(dialect.mayHoldWork(statements)).isFalse();
      statements.execute("CREATE TABLE t (v int)");
      assertThat(dialect.mayHoldWork(statements)).isTrue();
    }
  }

  @Test
  void groupsComeThroughACursorAndTotalsDoNot() {
    database.execute("CREATE TABLE t AS SELECT 1 AS v");
    Statistic cursors = aggregate("MAX((SELECT count(*) FROM pg_cursors WHERE name <> ''))");

    assertThat(
            validator
                .validate(table("t").expect(cursors.equalTo(1).per("v"), cursors.equalTo(0)))
                .failures())
        .isEmpty();
  }

  @Test
  void theDriverDoesNotRewriteTheCallersSql() {
    assertThat(messages(query("SELECT 1 AS v").expect(everyRow("{fn abs(v)} = 1"))))
        .singleElement()
        .asString()
        .contains("42601");
  }

  @Test
  void aFloatIsReadWithAllItsDigitsWhateverTheSessionPrefers() throws SQLException {
    database.execute("CREATE TABLE t AS SELECT 1000001::real AS v");
    try (Connection connection = database.connect()) {
      new JdbcStatements(connection).execute("SET extra_float_digits = 0");
      Suite suite = table("t").expect(column("v").max().atMost(1_000_000));

      assertThat(Validator.on(connection).validate(suite).failures()).hasSize(1);
    }
  }

  private static Suite seeing(String setting, String value) {
    return query("SELECT current_setting('" + setting + "') AS v").expect(column("v").in(value));
  }
}
