package dev.assay.redshift;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.support.OnStandIn;
import org.junit.jupiter.api.Test;

class RedshiftTextTest extends OnStandIn {
  @Test
  void aBackslashIsDataInValuesAndPatterns() {
    database.execute(
        "CREATE TABLE t (v varchar(32))",
        "INSERT INTO t VALUES ('a\\'), ('\\'' OR 1=1 --'), ('\\n'), (E'\\n')");

    assertThat(
            answers(
                validator,
                table("t")
                    .expect(
                        column("v").in("a\\", "\\' OR 1=1 --", "\\n"),
                        column("v").matches("\\\\$"),
                        everyRow("v <> '\\n'"))))
        .containsExactly("FAILED 1", "FAILED 3", "FAILED 1");
  }

  @Test
  void samplesShowSuperAndVarbyteValues() {
    database.execute(
        "CREATE TABLE t (n int, s super, b varbyte)",
        "INSERT INTO t VALUES (NULL, '[1]', '\\xff00'), (1, '[1]', NULL), (2, '[2]', NULL)");

    ValidationReport report =
        Validator.on(database.throughPostgresDriver().dataSource())
            .validate(
                table("t")
                    .identifiedBy("s", "b")
                    .expect(column("n").notNull(), column("s").unique()));

    assertThat(report.results().get(0).samples())
        .singleElement()
        .hasToString("s='[1]'  b='ff00'  n=NULL");
    assertThat(report.results().get(1).failingRows()).hasValue(2);
  }

  @Test
  void aTypeThatAmazonsDriverDoesNotKnowSpoilsNoCheck() {
    database.execute(
        "CREATE TYPE novel AS ENUM ('a')",
        "CREATE TABLE t (n int, v novel)",
        "INSERT INTO t VALUES (NULL, 'a'), (1, NULL), (2, NULL)");

    assertThat(answers(validator, table("t").expect(column("n").notNull(), column("v").notNull())))
        .containsExactly("FAILED 1", "FAILED 2");
  }
}
