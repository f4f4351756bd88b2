package dev.assay.h2;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.dialect.Statements;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The caller's transaction at each of H2's levels. The child has an orphan at every moment. */
class H2IsolationTest {
  private static final String PASSED = "no failing rows";
  private static final String SEVERAL_TABLES =
      "this reads several tables, and at REPEATABLE READ H2 shows each as it was at another moment;"
          + " use SERIALIZABLE or READ COMMITTED";
  private static final Suite CHILD = table("c").expect(column("id").references("p", "id"));

  private final TestDatabase database = Engine.H2.create();
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    database.execute(
        "CREATE TABLE c (id int, p int); CREATE TABLE p (id int); INSERT INTO c VALUES (1, 1)");
    connection = database.connect();
    connection.setAutoCommit(false);
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
    database.close();
  }

  @ParameterizedTest
  @CsvSource({
    "READ COMMITTED, FAIL",
    "REPEATABLE READ, ERROR",
    "SNAPSHOT, FAIL",
    "SERIALIZABLE, FAIL"
  })
  void anOldChildNeverMeetsANewParent(String level, Outcome outcome) throws SQLException {
    begin(level, "SELECT * FROM c");
    database.execute("INSERT INTO c VALUES (2, 2); INSERT INTO p VALUES (1)");

    assertThat(Validator.on(connection).validate(CHILD).outcome()).isEqualTo(outcome);
  }

  @Test
  void repeatableReadAnswersWhatReadsOneSharedTable() throws SQLException {
    database.execute(
        "CREATE VIEW one AS SELECT id, p FROM c",
        "CREATE VIEW two AS SELECT one.id FROM one JOIN p ON p.id = one.id");
    begin("REPEATABLE READ", "CREATE LOCAL TEMPORARY TABLE mine AS SELECT 1 AS id");

    assertThat(
            messages(
                CHILD.expect(
                    everyRow("id NOT IN (SELECT id FROM p)"),
                    everyRow("p = 1"),
                    column("id").references("one", "p"),
                    column("id").references("mine", "id")),
                table("two").expect(column("id").atLeast(0))))
        .containsExactly(SEVERAL_TABLES, SEVERAL_TABLES, PASSED, PASSED, PASSED, SEVERAL_TABLES);
  }

  @Test
  void readUncommittedAnswersOnlyWhatNobodyElseCanChange() throws SQLException {
    begin("READ UNCOMMITTED", "CREATE LOCAL TEMPORARY TABLE mine AS SELECT 1 AS id");
    try (Connection other = database.connect()) {
      other.setAutoCommit(false);
      new JdbcStatements(other).execute("UPDATE c SET id = 5");
      Suite shared = table("c").expect(column("id").atLeast(5));

      assertThat(messages(shared, table("mine").expect(column("id").atLeast(1))))
          .containsExactly(
              "at READ UNCOMMITTED, H2 shows changes that others may yet roll back;"
                  + " use READ COMMITTED or SERIALIZABLE",
              PASSED);
      connection.setAutoCommit(true);
      assertThat(messages(shared)).containsExactly("1 row (100%)");
    }
  }

  @ParameterizedTest
  @CsvSource({"READ COMMITTED, 3", "REPEATABLE READ, 3", "SNAPSHOT, 2", "SERIALIZABLE, 2"})
  void oneSnapshotOfAllTablesSavesAScan(String level, long scans) throws SQLException {
    begin(level, "SELECT 1");
    Suite suite = table("c").expect(column("id").primaryKey());

    assertThat(Validator.on(connection).plan(suite).scansPerTable()).containsValue(scans);
  }

  private void begin(String level, String firstStatement) throws SQLException {
    Statements sql = new JdbcStatements(connection);
    sql.execute("SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL " + level);
    sql.execute(firstStatement);
  }

  private List<String> messages(Suite... suites) {
    return Validator.on(connection).validate(List.of(suites)).results().stream()
        .map(ExpectationResult::message)
        .toList();
  }
}
