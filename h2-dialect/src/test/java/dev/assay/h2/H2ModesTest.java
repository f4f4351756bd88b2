package dev.assay.h2;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.AssayException;
import dev.assay.ExpectationResult;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where H2's compatibility modes change what SQL means. */
class H2ModesTest {
  private static List<ExpectationResult> results(String mode, Suite suite) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:;MODE=" + mode)) {
      new JdbcStatements(connection)
          .execute("CREATE TABLE t (v varchar(8)); INSERT INTO t VALUES ('PAID'), ('Paid'), ('x')");
      return Validator.on(connection).withSamples(1).validate(suite).results();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Regular",
        "Strict",
        "Legacy",
        "DB2",
        "Derby",
        "HSQLDB",
        "MSSQLServer",
        "MariaDB",
        "MySQL",
        "PostgreSQL"
      })
  void caseIsFoldedAndRowsAreSampled(String mode) throws SQLException {
    ExpectationResult result =
        results(mode, table("t").expect(column("v").notInIgnoringCase("paid"))).get(0);

    assertThat(result.failingRows()).hasValue(2);
    assertThat(result.samples()).hasSize(1);
  }

  @Test
  void oraclesIsRefused() {
    assertThatThrownBy(() -> results("oracle", table("t").expect(column("v").in("a", ""))))
        .isInstanceOf(AssayException.class)
        .hasMessage(
            "cannot start a run on the database: H2's MODE=Oracle takes an empty text for NULL and"
                + " a date for a timestamp, so checks would pass bad rows; use any other mode");
  }

  @Test
  void squareBracketsCannotHideTheEndOfTheCallersSql() throws SQLException {
    Suite suite =
        table("t")
            .expect(
                everyRow("(SELECT 1 AS [it's]) = (SELECT 1 AS [Ann's])"),
                everyRow("[V] <> '[(]' /* [(] */"));

    assertThat(results("MSSQLServer", suite))
        .map(ExpectationResult::message)
        .containsExactly(
            "a name in square brackets holds a quote, a bracket or a comment mark;"
                + " put it in double quotes",
            "no failing rows");
    assertThat(results("Regular", table("t").expect(everyRow("v <> ARRAY['y'][1]"))))
        .map(ExpectationResult::message)
        .containsExactly("no failing rows");
  }
}
