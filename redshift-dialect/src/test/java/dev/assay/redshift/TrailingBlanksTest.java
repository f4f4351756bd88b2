package dev.assay.redshift;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Plan;
import dev.assay.Suite;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TrailingBlanksTest extends OnSharedStandIn {
  private static final List<String> TEXTS =
      List.of("", " ", "a", "a ", "a  ", "a\t", "a\1", "a b", "a!", "b", "é");

  @BeforeEach
  void createTable() {
    once(
        "blanks",
        () -> {
          database.execute(
              "CREATE TABLE blanks.t (v varchar(8), w varchar(8) DEFAULT 'a ')",
              "INSERT INTO blanks.t VALUES (NULL)");
          TEXTS.forEach(text -> database.execute("INSERT INTO blanks.t VALUES ('" + text + "')"));
          assertThat(database.count("SELECT COUNT(*) FROM blanks.t WHERE v IN ('a', 'z')"))
              .isEqualTo(3);
        });
  }

  static List<String> texts() {
    return TEXTS;
  }

  @ParameterizedTest
  @MethodSource("texts")
  void theyCountThoughRedshiftIgnoresThem(String bound) {
    long below = TEXTS.stream().filter(text -> text.compareTo(bound) < 0).count();
    long above = TEXTS.size() - below - 1;
    Suite suite =
        table("blanks.t")
            .expect(
                column("v").in(bound, "z "),
                column("v").notEqualTo(bound),
                column("v").atLeast(bound),
                column("v").greaterThan(bound),
                column("v").atMost(bound),
                column("v").lessThan(bound));

    assertThat(validator.withSamples(0).validate(suite).results())
        .map(result -> result.failingRows().orElseThrow())
        .containsExactly(below + above, 1L, below, below + 1, above, above + 1);
  }

  @Test
  void theyCountBetweenTwoColumns() {
    Suite suite =
        table("blanks.t").expect(column("v").equalTo(column("w")), column("v").atMost(column("w")));

    assertThat(answers(validator.withSamples(0), suite)).containsExactly("FAILED 10", "FAILED 5");
  }

  /** Redshift skips blocks by a plain comparison, but may order some bounds in its own way. */
  @ParameterizedTest
  @CsvSource({"'a b', true", "'a ', false", "'a\tb', false"})
  void onlyAnOrdinaryBoundIsComparedPlainly(String bound, boolean plainly) {
    Plan plan = validator.plan(table("blanks.t").expect(column("v").atLeast(bound)));

    assertThat(plan.toString().contains("CHR(1)")).isNotEqualTo(plainly);
  }
}
