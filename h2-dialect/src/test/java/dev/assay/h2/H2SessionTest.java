package dev.assay.h2;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.scalar;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.dialect.Statements;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One H2 connection, as a run and the statements of add-ons use it and leave it. */
class H2SessionTest {
  private final TestDatabase database = Engine.H2.create();
  private Connection connection;
  private Statements statements;

  @BeforeEach
  void connect() throws SQLException {
    database.execute("CREATE TABLE t (n int NOT NULL, s varchar)", "INSERT INTO t VALUES (1, 'a')");
    connection = database.connect();
    statements = new JdbcStatements(connection);
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
    database.close();
  }

  @Test
  void aRunIsInTheZoneOfItsSuiteAndPutsTheSettingsBack() throws SQLException {
    String hours = "SELECT EXTRACT(TIMEZONE_HOUR FROM CURRENT_TIMESTAMP)";
    statements.execute("SET TIME ZONE '-03:00'");
    Suite suite = table("t").inZone(ZoneId.of("Asia/Tokyo")).expect(scalar(hours).equalTo(9));

    assertThat(Validator.on(connection).validate(suite).failures()).isEmpty();
    assertThat(statements.list(hours, row -> row.getInt(1))).containsExactly(-3);
    assertThat(connection.getTransactionIsolation())
        .isEqualTo(Connection.TRANSACTION_READ_COMMITTED);
  }

  @Test
  void aTransactionHoldsWorkOnceItHasWritten() throws SQLException {
    connection.setAutoCommit(false);
    assertThat(new H2WriteCatalog(statements).hasUncommittedWork()).isFalse();

    assertThat(statements.execute("INSERT INTO t (n) VALUES (2), (3)")).isEqualTo(2);

    assertThat(new H2WriteCatalog(statements).hasUncommittedWork()).isTrue();
  }

  @Test
  void aQueryPromisesNothingAboutNull() {
    Suite suite = query("SELECT n FROM t").expect(column("n").declaredNotNull());

    assertThat(Validator.on(connection).validate(suite).results().get(0).status())
        .isEqualTo(Status.FAILED);
  }

  @Test
  void anArrayIsKnownByTheTypeOfItsElements() {
    database.execute("ALTER TABLE t ADD a int ARRAY");
    Suite suite =
        table("t").expect(column("a").hasType("integer[]"), column("a").hasType("text[]"));

    assertThat(Validator.on(connection).validate(suite).results())
        .map(ExpectationResult::status)
        .containsExactly(Status.PASSED, Status.FAILED);
  }

  @Test
  void textWithoutALimitHasNoSize() {
    Suite suite = table("t").expect(column("s").exists());

    assertThat(Validator.on(connection).validate(suite).results().get(0).message())
        .isEqualTo("it is varchar");
  }
}
