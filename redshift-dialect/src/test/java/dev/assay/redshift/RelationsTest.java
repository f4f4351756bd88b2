package dev.assay.redshift;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.catalog.ColumnType;
import dev.assay.catalog.Table;
import java.time.ZoneOffset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelationsTest extends OnSharedStandIn {
  @BeforeEach
  void createTables() {
    once(
        "kinds",
        () ->
            database.execute(
                "CREATE TABLE kinds.invoices (id int NOT NULL, total numeric(6, 2), note varchar(8))",
                "INSERT INTO kinds.invoices VALUES (1, 0.25, 'a'), (2, 0.5, 'B')",
                "CREATE VIEW kinds.due AS TABLE kinds.invoices",
                "CREATE TABLE kinds.fenced AS SELECT 1 AS n",
                "ALTER TABLE kinds.fenced ENABLE ROW LEVEL SECURITY",
                "CREATE SCHEMA closed"));
  }

  @Test
  void grantsOnSomeColumnsAnswerTheChecksOfThoseColumns() {
    Suite suite =
        table("kinds.invoices")
            .expect(column("total").in(0.25), column("note").matches("[a-z]"), column("id").in(1));

    assertThat(answers(someColumns().withSamples(0), suite))
        .startsWith("FAILED 1", "FAILED 1")
        .last()
        .asString()
        .startsWith("ERROR the user lacks a privilege");
  }

  @Test
  void thatUserStillLearnsEachColumnsTypeAndConstraint() {
    Suite suite =
        table("kinds.invoices")
            .expect(
                column("total").hasType("numeric(6, 2)"),
                column("note").hasType("varchar(8)"),
                column("id").declaredNotNull());

    assertThat(answers(someColumns(), suite)).allMatch(answer -> answer.startsWith("PASSED"));
  }

  @Test
  void thatUsersTextMayIgnoreCaseAndNumbersDoNot() {
    Table table =
        someColumns().inspect(ZoneOffset.UTC, in -> in.rows(table("kinds.invoices")).table());

    assertThat(table.columns())
        .map(column -> column.type().has(ColumnType.Trait.OWN_EQUALITY))
        .containsExactly(false, false, true);
  }

  @ParameterizedTest
  @CsvSource({"invoices, PASSED", "due, FAILED"})
  void onlyATableDeclaresNotNull(String name, String status) {
    assertThat(
            answers(validator, table("kinds", name).expect(column("id").declaredNotNull())).get(0))
        .startsWith(status);
  }

  @ParameterizedTest
  @CsvSource({"kinds.invoicse, true", "invoicse, false"})
  void aMissSuggestsOnlyTablesThatTheNameCouldReach(String name, boolean suggests) {
    String answer = answers(validator, table(name).expect(rowCount().atLeast(1))).get(0);

    assertThat(answer).startsWith("ERROR no table");
    assertThat(answer.contains("invoices")).isEqualTo(suggests);
  }

  @Test
  void aClosedSchemaIsNotAMissingTable() {
    assertThat(answers(asUserWith(), table("closed.t").expect(rowCount().atLeast(1))))
        .containsExactly(
            "ERROR permission denied: the user lacks the USAGE privilege on schema \"closed\"");
  }

  @Test
  void aRowPolicyShowsBeforeAnythingRunsAndInASubquery() {
    Validator user = asUserWith("SELECT ON kinds.fenced, kinds.invoices");
    String hidden =
        "row-level security may hide rows from this user; use a role with IGNORE RLS, or"
            + " withVisibleRowsOnly()";
    Suite unfenced =
        table("kinds.invoices").expect(everyRow("id NOT IN (SELECT n FROM kinds.fenced)"));

    assertThat(user.plan(table("kinds.fenced").expect(column("n").in(2))).problems())
        .map(ExpectationResult::message)
        .containsExactly(hidden);
    assertThat(answers(user, unfenced)).containsExactly("ERROR " + hidden);
  }

  @Test
  void aValueIsNotTakenForANodeOfThePlan() {
    Suite suite =
        table("kinds.invoices")
            .where(column("note").in("a", "-> XN RLS SecureScan", "Seq Scan PartitionInfo of t"))
            .expect(column("id").in(2));

    assertThat(answers(validator, suite)).containsExactly("FAILED 1");
  }

  private Validator someColumns() {
    return asUserWith("SELECT (total, note) ON kinds.invoices");
  }
}
