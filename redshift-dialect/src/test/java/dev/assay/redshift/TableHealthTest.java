package dev.assay.redshift;

import static dev.assay.Expectations.table;
import static dev.assay.redshift.TableHealth.estimatedRows;
import static dev.assay.redshift.TableHealth.skew;
import static dev.assay.redshift.TableHealth.staleStatisticsPercent;
import static dev.assay.redshift.TableHealth.unsortedPercent;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.support.OnStandIn;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TableHealthTest extends OnStandIn {
  private static final Suite HEALTH =
      table("t")
          .expect(
              estimatedRows().atLeast(1),
              staleStatisticsPercent().atMost(10),
              unsortedPercent().atMost(20),
              skew().atMost(4));

  @BeforeEach
  void createTables() {
    database.execute("CREATE TABLE t (n int)", "CREATE TABLE other AS SELECT 1 AS n");
  }

  @Test
  void judgesRedshiftsFiguresInOneStatementThatScansNothing() {
    database.execute("INSERT INTO t SELECT generate_series(1, 3)");
    database.setTableInfo(
        "t", "tbl_rows = 9, stats_off = 12.5, unsorted = 19.25, skew_rows = 7.75");

    assertThat(answers(validator, HEALTH))
        .containsExactly(
            "PASSED estimated rows is 3",
            "FAILED stale statistics percent is 12.50",
            "PASSED unsorted percent is 19.25",
            "FAILED skew is 7.75");
    assertThat(validator.plan(HEALTH).scansPerTable())
        .containsOnly(entry("pg_catalog.svv_table_info", 1L));
  }

  @Test
  void anEmptyTableHasNoRowsAndIsOtherwiseHealthy() {
    assertThat(answers(validator, HEALTH))
        .containsExactly(
            "FAILED estimated rows is 0",
            "PASSED stale statistics percent is 0",
            "PASSED unsorted percent is 0",
            "PASSED skew is 1");
  }

  @Test
  void aTableWithoutKeysIsSortedAndEvenButUnknownStatisticsFail() {
    database.setTableInfo("other", "stats_off = NULL");

    assertThat(answers(validator, HEALTH.on("other")))
        .containsExactly(
            "PASSED estimated rows is 1",
            "FAILED stale statistics percent has no value",
            "PASSED unsorted percent is 0",
            "PASSED skew is 1");
  }

  @Test
  void aViewIsNotTakenForAnEmptyTable() {
    database.execute("CREATE VIEW v AS SELECT * FROM other");

    assertThat(answers(validator, HEALTH.on("v")))
        .containsOnly(
            "ERROR table health is known only for a Redshift table in the connected database, not for"
                + " a view, a query or an external table");
  }

  @Test
  void withoutTheGrantItIsAnErrorThatSparesTheCallersTransaction() throws SQLException {
    try (Connection connection = database.asNewUser("SELECT ON t").dataSource().getConnection()) {
      connection.setAutoCommit(false);

      assertThat(answers(Validator.on(connection), HEALTH))
          .containsOnly(
              "ERROR the user lacks the privilege to read table health; grant SELECT on svv_table_info");
      assertThat(ask(connection, "SELECT 1")).isEqualTo("1");
    }
    assertThat(answers(asUserWith("SELECT ON t", "SELECT ON svv_table_info"), HEALTH))
        .contains("FAILED estimated rows is 0");
  }
}
