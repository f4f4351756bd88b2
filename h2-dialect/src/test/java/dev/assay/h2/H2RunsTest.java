package dev.assay.h2;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.RowExpectation;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** H2's own types, modes and ways. */
class H2RunsTest {
  @ParameterizedTest
  @ValueSource(strings = {"Regular", "MySQL", "MSSQLServer", "DB2"})
  void itsOwnTypesWorkInEveryMode(String mode) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:;MODE=" + mode);
        Statement sql = connection.createStatement()) {
      sql.execute(
          "CREATE TABLE t (state ENUM('paid', 'void'), name VARCHAR_IGNORECASE, note CLOB, code CHAR(4), x DECFLOAT)");
      sql.execute(
          "INSERT INTO t VALUES ('paid', 'Ann', 'a', 'A', 1), ('void', 'ANN', 'a', 'B', 'NaN')");
      Suite suite =
          table("t")
              .expect(
                  column("state").in("paid").in("PAID", "no such label"),
                  column("name").in("ann").unique().matches("^Ann$"),
                  column("note").in("a").unique().references("t", "note"),
                  column("code").in("A").matches("^A$"),
                  column("x").atLeast(0));

      assertThat(Validator.on(connection).validate(suite).results())
          .map(
              result ->
                  result.failingRows().isPresent()
                      ? result.failingRows().getAsLong() + ""
                      : result.message())
          .containsExactly("1", "2", "0", "2", "1", "0", "2", "0", "1", "1", "1");
    }
  }

  @Test
  void aParentIsReadOnceAStatementAndNotOnceAChild() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE t AS SELECT X AS id FROM SYSTEM_RANGE(1, 100); SET @reads = 0");
      Suite parent = query("SELECT id FROM t WHERE SET(@reads, @reads + 1) > 0");

      Validator.on(connection)
          .validate(table("t").expect(column("id").references(parent, "id")))
          .throwIfFailed();

      assertThat(new JdbcStatements(connection).list("SELECT @reads", row -> row.getInt(1)))
          .containsExactly(100);
    }
  }

  @Test
  void aKeyThatIgnoresCaseDoesSoInAReference() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
        Statement sql = connection.createStatement()) {
      sql.execute(
          "CREATE TABLE t (a VARCHAR_IGNORECASE, b VARCHAR_IGNORECASE); INSERT INTO t VALUES ('ann', 'ANN')");

      assertThat(
              Validator.on(connection)
                  .validate(table("t").expect(column("a").references("t", "b")))
                  .outcome())
          .isEqualTo(Outcome.PASS);
    }
  }

  @Test
  void sqlWhoseEffectNoRollbackUndoesIsRefused(@TempDir Path folder) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE t AS SELECT 'nextval' AS v; CREATE SEQUENCE q");
      Path file = folder.resolve("out.csv");
      Suite suite =
          table("t")
              .expect(
                  everyRow("csvwrite('" + file + "', 'select 1') > 0"),
                  everyRow("nextval('q') > 0"),
                  column("v")
                      .references(query("SELECT '' || NEXT /* one */ VALUE FOR q AS v"), "v"),
                  everyRow("v = 'nextval'"));

      assertThat(Validator.on(connection).validate(suite).results())
          .map(ExpectationResult::message)
          .containsExactly(
              "checks only read, and the SQL would write with CSVWRITE, as H2 reads it",
              "checks only read, and the SQL would write with NEXTVAL, as H2 reads it",
              "checks only read, and the SQL would write with NEXT VALUE FOR, as H2 reads it",
              "no failing rows");
      assertThat(file).doesNotExist();
      assertThat(
              new JdbcStatements(connection).list("VALUES NEXT VALUE FOR q", row -> row.getInt(1)))
          .containsExactly(1);
    }
  }

  @Test
  void aConditionThatNamesNoColumnStillApplies() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE t (n int PRIMARY KEY); INSERT INTO t VALUES 1, 2");
      Validator validator = Validator.on(connection);
      RowExpectation never = everyRow("(SELECT MAX(n) FROM t) = 0");

      assertThat(
              Stream.of(
                  rowCount().atLeast(1).when(never),
                  column("n").min().atLeast(1).when(never),
                  everyRow("(SELECT MAX(n) FROM t) = 2")))
          .map(check -> validator.validate(table("t").expect(check)).outcome())
          .containsExactly(Outcome.FAIL, Outcome.FAIL, Outcome.PASS);
    }
  }
}
