package dev.assay.testkit.internal.contract;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;
import static dev.assay.testkit.internal.contract.Answer.errs;
import static dev.assay.testkit.internal.contract.Answer.passes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.AssayException;
import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.addon.Dialects;
import dev.assay.addon.JdbcStatements;
import dev.assay.dialect.Statements;
import dev.assay.testkit.internal.OneConnection;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Tests what a run guarantees about transactions, connections and errors, in standard SQL. Each
 * scenario starts from the table {@code t}, whose column {@code v} holds 1 and 2, on a connection
 * in auto-commit mode.
 */
public final class RunGuarantees {
  /** The test of one guarantee. */
  public interface Scenario {
    void verify(RunGuarantees run) throws SQLException;
  }

  /** By the behaviour that each proves. */
  public static final Map<String, Scenario> OF_READING =
      Map.of(
          "a broken check leaves the others their answers", RunGuarantees::brokenCheck,
          "an underscore in a name is no wildcard", RunGuarantees::underscore,
          "an error never quotes a value", RunGuarantees::quotedValue,
          "a plan's statements run as they are", RunGuarantees::plan);

  /** Those that need transactions that write, and temporary tables. */
  public static final Map<String, Scenario> OF_TRANSACTIONS =
      Map.of(
          "the caller's uncommitted rows are seen and kept", RunGuarantees::uncommittedRows,
          "a failed statement never silently loses the caller's rows",
              RunGuarantees::failedStatement,
          "a pooled connection goes back as it came", RunGuarantees::pooledConnection,
          "views, temporary tables and queries work like tables", RunGuarantees::otherSources);

  private static final Suite THREE_ROWS = table("t").expect(rowCount().equalTo(3));

  /** Only the rows show that this is broken. Not every database fails on a division by zero. */
  private static final Check FAILS_ON_A_ROW = everyRow("CAST(email AS integer) > 0").check();

  private final Connection connection;
  private final Statements sql;
  private final UnaryOperator<String> typeName;
  private final Validator pooled;

  public RunGuarantees(Connection connection, UnaryOperator<String> typeName) {
    this.connection = connection;
    this.sql = new JdbcStatements(connection);
    this.typeName = typeName;
    this.pooled = Validator.on(new OneConnection(connection));
  }

  public void verify(Scenario scenario) throws SQLException {
    FixtureTable table =
        FixtureTable.named("t")
            .with("v", "integer", List.of(1, 2))
            .with("email", "varchar(32)", List.of("ann@example.org", "bob@example.org"));
    try {
      table.create(connection, typeName);
      scenario.verify(this);
    } finally {
      if (!connection.getAutoCommit()) {
        connection.rollback();
        connection.setAutoCommit(true);
      }
      table.drop(connection);
    }
  }

  private void brokenCheck() {
    Suite suite =
        table("t")
            .expect(
                column("v").notNull(), column("w").notNull(), FAILS_ON_A_ROW, column("v").unique());

    assertThat(pooled.validate(suite).outcome()).isEqualTo(Outcome.ERROR);
    assertThat(pooled.validate(suite.expect(column("v").atMost(1))).results())
        .map(ExpectationResult::status)
        .containsExactly(Status.PASSED, Status.ERROR, Status.ERROR, Status.PASSED, Status.FAILED);
  }

  private void uncommittedRows() throws SQLException {
    connection.setAutoCommit(false);
    for (Validator validator : List.of(Validator.on(connection), pooled)) {
      sql.execute("INSERT INTO t (v) VALUES (3)");
      validator.validate(THREE_ROWS).throwIfFailed();
      assertThat(count()).as("rows after the run").isEqualTo(3);
      connection.rollback();
      assertThat(count()).as("rows after the caller's rollback").isEqualTo(2);
    }
  }

  private void failedStatement() throws SQLException {
    boolean recovers = Dialects.load().of(sql).savepoints().isPresent();
    Suite suite = THREE_ROWS.expect(FAILS_ON_A_ROW);
    connection.setAutoCommit(false);
    sql.execute("INSERT INTO t (v) VALUES (3)");
    if (!recovers) {
      assertThatThrownBy(() -> Validator.on(connection).validate(suite))
          .isInstanceOf(AssayException.class)
          .hasMessageContaining("roll it back");
      return;
    }
    assertThat(Validator.on(connection).validate(suite).results())
        .map(ExpectationResult::status)
        .containsExactly(Status.PASSED, Status.ERROR);
    connection.commit();
    assertThat(count()).isEqualTo(3);
  }

  private void pooledConnection() throws SQLException {
    Suite inAnotherZone = table("t").inZone(ZoneId.of("Asia/Kathmandu"));
    for (boolean autoCommit : List.of(true, false)) {
      for (Check check : List.of(rowCount().atLeast(1), rowCount().atLeast(9), FAILS_ON_A_ROW)) {
        connection.setAutoCommit(true);
        List<Object> before = state();
        connection.setAutoCommit(autoCommit);
        assertThat(pooled.validate(inAnotherZone.expect(check)).results()).hasSize(1);
        assertThat(connection.getAutoCommit()).isEqualTo(autoCommit);
        assertThat(state()).as("after %s", check).isEqualTo(before);
        assertThat(sql.execute("UPDATE t SET v = v")).isEqualTo(2);
      }
    }
  }

  private void otherSources() throws SQLException {
    sql.execute("CREATE VIEW seen AS SELECT v FROM t");
    try {
      sql.execute("CREATE LOCAL TEMPORARY TABLE staged AS SELECT v FROM t");
      for (Suite source : List.of(table("seen"), table("staged"), query("SELECT v FROM t;"))) {
        Suite suite = source.expect(column("v").atMost(1).unique());
        assertThat(Validator.on(connection).validate(suite).results())
            .map(ExpectationResult::message)
            .containsExactly("1 row (50%)", "no failing rows");
      }
    } finally {
      sql.execute("DROP TABLE IF EXISTS staged");
      sql.execute("DROP VIEW seen");
    }
  }

  private void underscore() throws SQLException {
    Given.given(FixtureTable.named("a_b").with("own", "integer", List.of(1)))
        .and(FixtureTable.named("axb").with("other", "integer", List.of(1)))
        .then(
            "a_b and axb",
            passes(column("own").notNull()),
            errs(column("other").notNull(), "no column"))
        .verify(connection, typeName);
  }

  private void quotedValue() {
    ValidationReport report =
        pooled.validate(
            table("t").expect(everyRow("CAST(email AS " + typeName.apply("integer") + ") > 0")));

    assertThat(report.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(report.toString()).doesNotContain("example.org");
    assertThatThrownBy(report::throwIfFailed).hasNoCause().hasMessageNotContaining("example.org");
  }

  private void plan() throws SQLException {
    Suite suite = THREE_ROWS.expect(column("v").notNull().between(1, 2).in(1), everyRow("v > 0"));
    List<String> statements = pooled.plan(suite).statements();

    assertThat(statements).singleElement().asString().doesNotContainIgnoringCase("email");
    assertThat(sql.query(statements.get(0), 0, ResultSet::next)).isTrue();
  }

  private List<Object> state() throws SQLException {
    String type = typeName.apply("timestamp with time zone");
    String zoned = "CAST(TIMESTAMP '2026-01-01 00:00:00' AS " + type + ")";
    return List.of(
        connection.isReadOnly(),
        connection.getTransactionIsolation(),
        sql.list("SELECT " + zoned + " FROM t", row -> row.getObject(1, OffsetDateTime.class)));
  }

  private long count() throws SQLException {
    return sql.list("SELECT COUNT(*) FROM t", row -> row.getLong(1)).get(0);
  }
}
