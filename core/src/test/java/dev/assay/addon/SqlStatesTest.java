package dev.assay.addon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.dialect.Problem;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlStatesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          08006 | secret                       | CONNECTION | the connection to the database was lost
          40003 | secret                       | CONNECTION | the connection to the database was lost
          57014 | secret                       | STATEMENT  | the statement timed out or was cancelled on the server
          40001 | secret                       | CONFLICT    | the statement conflicted with another transaction; run it again
          22012 | secret                       | CHECK      | division by zero
          22023 | secret                       | CHECK      | a value does not suit the expression
          42703 | ERROR: column "A" is missing | CHECK      | column "A" is missing
          42703 | column "secret" is missing   | CHECK      | the database rejects the SQL
          42703 | column "a" holds "secret     | CHECK      | the database rejects the SQL
          42602 | invalid name: secret         | CHECK      | the database rejects the SQL
          42000 | secret in PL/pgSQL           | CHECK      | the database rejects the SQL
          42501 | denied for t                 | CHECK      | the user lacks a privilege; grant SELECT on the table and USAGE on its schema: denied for t
          """)
  void aDriversTextIsKeptOnlyWhereItNamesPartsOfTheSql(
      String state, String text, Problem.Reach reach, String message) {
    assertThat(SqlStates.explain(new SQLException(text, state), "SELECT \"a\" FROM t"))
        .isEqualTo(new Problem(reach, message + " (SQLSTATE " + state + ")"));
  }
}
