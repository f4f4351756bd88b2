package dev.assay.trino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.TypeFamily;
import dev.assay.catalog.TypeName;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Problem;
import dev.assay.sql.Lexicon;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What needs no cluster. The rest is in tests/integration. */
class TrinoDialectTest {
  private static final Dialect TRINO = new TrinoDialect();

  private static SQLException failure(int code, String text) {
    return new SQLException("Query failed (#20260101_000000_00001_abcde): " + text, null, code);
  }

  @Test
  void aCommentEndsAtItsFirstClosingMark() {
    Lexicon lexicon = TRINO.syntax().lexicon();

    assertThat(lexicon.names("a /* /* */ > b")).containsExactly("a", "b");
    assertThatThrownBy(() -> lexicon.names("a /* /* */ ) OR (TRUE -- */"))
        .hasMessage("the SQL closes a bracket that it did not open");
  }

  @Test
  void typesKeepTheirSizesAndParts() {
    ColumnType row =
        TrinoTypes.of("row(\"a, \"\"b\" decimal(5,2), C array(timestamp(9) with time zone))");

    assertThat(row.parts()).containsOnlyKeys("a, \"b", "c");
    assertThat(TypeName.of(row.parts().get("a, \"b"))).hasToString("numeric(5, 2)");
    assertThat(TypeName.of(row.parts().get("c"))).hasToString("timestamptz(9)[]");
    assertThat(TrinoTypes.of("char(3)").has(ColumnType.Trait.PADDED)).isTrue();
    assertThat(TrinoTypes.of("time(3) with time zone").family()).isEqualTo(TypeFamily.OTHER);
  }

  @Test
  void onlyAnErrorAboutTheSqlKeepsItsText() {
    assertThat(TrinoErrors.explain(failure(47, "line 1:8: Column 'x' cannot be resolved")))
        .map(Problem::message)
        .hasValue("Trino rejects the SQL: Column 'x' cannot be resolved");
    for (SQLException quoting :
        List.of(
            failure(0, "line 1:1: ann@example.org"), failure(16_777_219, "bad ann@example.org"))) {
      assertThat(TrinoErrors.explain(quoting).orElseThrow().message())
          .contains("20260101_000000_00001_abcde")
          .doesNotContain("example.org");
    }
  }

  @Test
  void aLimitOfTheClusterIsNotBlamedOnOneCheck() {
    assertThat(TrinoErrors.explain(failure(131_075, "Query exceeded maximum time limit")))
        .map(Problem::reach)
        .hasValue(Problem.Reach.STATEMENT);
  }

  @Test
  void aLostConnectionAndARefusedLoginHaveTheirStates() {
    SQLException lost =
        new SQLException(
            "Error executing query", new UncheckedIOException(new IOException("reset")));

    assertThat(TRINO.withSqlState(lost).getSQLState()).isEqualTo("08006");
    assertThat(
            TRINO
                .withSqlState(new SQLException("Authentication failed: Unauthorized"))
                .getSQLState())
        .isEqualTo("28000");
  }
}
