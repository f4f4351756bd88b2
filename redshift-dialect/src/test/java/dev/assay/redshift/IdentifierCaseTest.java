package dev.assay.redshift;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.table;
import static dev.assay.support.RedshiftDatabase.foldingNames;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Validator;
import dev.assay.support.Login;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdentifierCaseTest extends OnSharedStandIn {
  @BeforeEach
  void createTables() {
    once(
        "fold",
        () -> {
          database.execute(
              "CREATE TABLE fold.orders AS SELECT NULL::int AS id, 1 AS \"Lone\"",
              "CREATE TABLE fold.\"Orders\" AS SELECT 1 AS id",
              "CREATE TABLE fold.\"Outside\" AS SELECT 1 AS id",
              "CREATE TABLE fold.twins AS SELECT 1 AS id, NULL::int AS \"ID\"",
              "CREATE VIEW fold.seen AS TABLE fold.twins");
          database.markExternal("fold.\"Outside\"");
        });
  }

  @ParameterizedTest
  @CsvSource({"Orders, Orders", "Outside, Outside", "twins, ID", "seen, ID"})
  void aNameThatWouldFoldIntoAnotherIsAnError(String table, String name) {
    assertThat(idsOf(table, foldingNames(database.dataSource()))).isEqualTo(refusal(name));
  }

  @Test
  void soItIsForAUserWithGrantsOnSomeColumns() {
    Login user = database.asNewUser("SELECT (id) ON fold.twins");

    assertThat(idsOf("twins", foldingNames(user.dataSource()))).isEqualTo(refusal("ID"));
  }

  @Test
  void aCapitalThatNoCheckNeedsSpoilsNothing() {
    assertThat(idsOf("orders", foldingNames(database.dataSource()))).isEqualTo("FAILED 1");
  }

  @Test
  void aSessionThatKeepsCaseReachesTheTable() {
    assertThat(idsOf("Orders", database.dataSource())).isEqualTo("PASSED 0");
  }

  private static String idsOf(String name, DataSource source) {
    return answers(Validator.on(source), table("fold", name).expect(column("id").notNull())).get(0);
  }

  private static String refusal(String name) {
    return "ERROR this session folds the name \""
        + name
        + "\" to lower case; turn on enable_case_sensitive_identifier for the user";
  }
}
