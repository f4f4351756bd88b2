package dev.assay.integration.runs;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TwoThresholdsTest {
  @ParameterizedTest
  @EnumSource
  void anAggregateWarnsPastOneBoundAndBlocksPastTheOtherInOneStatement(Engine engine) {
    try (TestDatabase database = engine.create()) {
      database.execute(
          "CREATE TABLE t (g int, pay int)", "INSERT INTO t VALUES (1, 5), (1, 6), (2, 7)");

      ValidationReport report =
          Validator.on(database.dataSource())
              .validate(
                  table("t")
                      .sensitive("pay")
                      .expect(
                          rowCount().atLeast(1).warningUnless(rowCount().atLeast(3)),
                          rowCount().atLeast(1).warningUnless(rowCount().atLeast(1_000)),
                          rowCount().atLeast(4).warningUnless(rowCount().atLeast(1_000)),
                          column("pay")
                              .mean()
                              .atMost(9)
                              .warningUnless(column("pay").max().atMost(6))));

      assertThat(report.results())
          .map(ExpectationResult::toString)
          .containsExactly(
              "PASSED  row count at least 1, warning unless row count at least 3: row count is 3",
              "WARNING  row count at least 1, warning unless row count at least 1000: row count is 3",
              "FAILED  row count at least 4, warning unless row count at least 1000: row count is 3",
              "WARNING  pay mean at most 9, warning unless pay max at most 6: the value is masked");
      assertThat(report.suites().get(0).statements()).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theWorstGroupDecides(Engine engine) {
    try (TestDatabase database = engine.create()) {
      database.execute("CREATE TABLE t (g int)", "INSERT INTO t VALUES (1), (1), (2)");
      Check.OfAggregate fewer = rowCount().atLeast(3);

      ValidationReport report =
          Validator.on(database.dataSource())
              .validate(
                  table("t")
                      .expect(
                          rowCount().atLeast(1).warningUnless(fewer).per("g"),
                          rowCount().atLeast(2).per("g").warningUnless(fewer)));

      assertThat(report.results())
          .map(ExpectationResult::outcome)
          .containsExactly(Outcome.WARN, Outcome.FAIL);
    }
  }
}
