package dev.assay.integration.runs;

import static dev.assay.Expectations.aggregate;
import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.noRows;
import static dev.assay.Expectations.scalar;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The side doors by which a cell could reach a message or get round its mask. */
class DisclosureTest {
  private static final Suite PEOPLE = table("t").identifiedBy("id").sensitive("email");

  private TestDatabase database;

  @BeforeEach
  void createTable() {
    database = Engine.POSTGRES.create();
    database.execute(
        "CREATE TABLE t (id int, name text, email text)",
        "INSERT INTO t VALUES (1, NULL, 'ann.lee@example.org')",
        "CREATE VIEW contacts AS SELECT id, email AS address FROM t");
  }

  @AfterEach
  void dropDatabase() {
    if (database != null) {
      database.close();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, COALESCE(name, email) AS name FROM t",
        "SELECT id, name FROM t UNION ALL SELECT id, email FROM t",
        "SELECT id, to_jsonb(t) AS whole FROM t",
        "SELECT id, CAST(t AS text) AS whole FROM t",
        "SELECT * FROM contacts",
        "SELECT address AS id, address AS name FROM contacts",
        "SELECT * FROM t"
      })
  void aQueryCannotCarryASensitiveValueOutUnderAnotherName(String sql) {
    ExpectationResult result = only(PEOPLE.expect(noRows(sql)));

    assertThat(result.samples().toString()).contains("id='***'").doesNotContain("ann");
    assertThat(database.rows(result.violationsSql().orElseThrow()).toString())
        .doesNotContain("ann");
  }

  @Test
  void norCanAStatisticInTheCallersSql() {
    assertThat(only(PEOPLE.expect(aggregate("MAX(CAST(t AS text))").equalTo("x"))).observed())
        .contains("***");
    assertThat(only(PEOPLE.expect(scalar("SELECT address FROM contacts").equalTo("x"))).observed())
        .contains("***");
    ExpectationResult number =
        only(PEOPLE.expect(scalar("SELECT LENGTH(address) FROM contacts").equalTo(0)));
    assertThat(number.status()).isEqualTo(Status.FAILED);
    assertThat(number.observed()).contains("***");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CAST(email AS regproc) IS NULL",
        "CAST(email || '.uk' AS regclass) IS NULL",
        "refuse(email, '42501')",
        "refuse(email, '0A000')"
      })
  void anErrorThatNamesAValueWithoutQuotesIsWithheldToo(String sql) {
    database.execute(
        """
        CREATE FUNCTION refuse(who text, state text) RETURNS boolean LANGUAGE plpgsql
        AS 'BEGIN RAISE ''not for %'', who USING ERRCODE = state; END'""");

    ExpectationResult result = only(PEOPLE.expect(everyRow(sql)));

    assertThat(result.status()).isEqualTo(Status.ERROR);
    assertThat(result.message()).doesNotContain("ann");
  }

  @Test
  void anErrorAboutTheSqlKeepsItsWords() {
    database.execute("CREATE MATERIALIZED VIEW later AS SELECT id FROM t WITH NO DATA");

    assertThat(only(PEOPLE.expect(everyRow("id = name"))).message())
        .isEqualTo("operator does not exist: integer = text (SQLSTATE 42883)");
    assertThat(only(table("later").expect(column("id").notNull())).message())
        .isEqualTo("materialized view \"later\" has not been populated (SQLSTATE 55000)");
  }

  @Test
  void theErrorThatAbortedTheCallersTransactionIsNotRepeated() throws SQLException {
    try (Connection connection = database.connect()) {
      connection.setAutoCommit(false);
      assertThatThrownBy(
              () -> new JdbcStatements(connection).execute("SELECT CAST(email AS int) FROM t"))
          .hasMessageContaining("ann");

      assertThatThrownBy(
              () -> Validator.on(connection).validate(PEOPLE.expect(column("id").notNull())))
          .hasMessage(
              "cannot start a run on the database: the connection's transaction has already"
                  + " failed; roll it back")
          .hasNoCause();
    }
  }

  @Test
  void aMissingKeyOrSensitiveColumnSaysWhereItWasNamed() {
    Suite ids = table("t").expect(column("id").notNull());

    assertThat(only(ids.sensitive("emial")).message())
        .isEqualTo("in sensitive(): no column \"emial\"; did you mean \"email\"?");
    assertThat(only(ids.identifiedBy("name").on("contacts")).message())
        .startsWith("in identifiedBy(): no column \"name\"");
  }

  private ExpectationResult only(Suite suite) {
    return Validator.on(database.dataSource()).validate(suite).results().get(0);
  }
}
