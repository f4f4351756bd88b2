package dev.assay.testkit.internal.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.testkit.internal.OneConnection;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.function.Executable;

/** Small tables, and the answers that every database must give on them. */
public record Case(String behaviour, Given given, List<Answer> answers) {
  private static final int SAMPLES = 5;

  /** The standard names of the types that the case needs. */
  public Stream<String> types() {
    return given.tables().stream()
        .flatMap(table -> table.columns().stream())
        .map(FixtureTable.Cells::type);
  }

  /** Creates the tables, runs all the checks as one suite, and drops the tables. */
  public void verify(Connection connection, UnaryOperator<String> typeName) throws SQLException {
    try {
      for (FixtureTable table : given.tables()) {
        table.create(connection, typeName);
      }
      List<ExpectationResult> results =
          Validator.on(new OneConnection(connection))
              .withClock(Clock.fixed(given.now(), ZoneOffset.UTC))
              .validate(given.suite().expect(answers.stream().map(Answer::check).toList()))
              .results();
      assertThat(results).hasSameSizeAs(answers);
      Assertions.assertAll(
          behaviour,
          IntStream.range(0, results.size())
              .<Executable>mapToObj(
                  i ->
                      () -> {
                        answers.get(i).requirement().accept(results.get(i));
                        verifyEvidence(results.get(i), connection);
                      }));
    } finally {
      for (FixtureTable table : given.tables()) {
        table.drop(connection);
      }
    }
  }

  /** The count, the samples and the query for all failing rows must tell one story. */
  private static void verifyEvidence(ExpectationResult result, Connection connection)
      throws SQLException {
    if (result.failingRows().isEmpty() || !result.expectation().segments().isEmpty()) {
      return;
    }
    long failing = result.failingRows().getAsLong();
    if (result.status() == Status.FAILED) {
      assertThat(result.samples())
          .as("samples of %s", result)
          .hasSize((int) Math.min(failing, SAMPLES));
    }
    assertThat(result.violationsSql()).as("violationsSql of %s", result).isPresent();
    String sql = result.violationsSql().orElseThrow();
    assertThat(new JdbcStatements(connection).query(sql, 0, Case::count))
        .as("rows of %s", sql)
        .isEqualTo(failing);
  }

  private static long count(ResultSet result) throws SQLException {
    long rows = 0;
    while (result.next()) {
      rows++;
    }
    return rows;
  }
}
