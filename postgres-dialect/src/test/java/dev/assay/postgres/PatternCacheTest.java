package dev.assay.postgres;

import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Suite;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** PostgreSQL keeps 32 patterns compiled, and compiles any more for each row. */
class PatternCacheTest extends OnPostgres {
  @Test
  void aStatementHoldsThirtyPatternsHoweverTheyAreWritten() {
    for (String rule : List.of("v ~ 'a%d'", "v ~* E'a%d'", "regexp_match(v, '^a%d') IS NULL")) {
      assertThat(statements(rule, 30)).as(rule).isEqualTo(1);
      assertThat(statements(rule, 31)).as(rule).isEqualTo(2);
    }
  }

  @Test
  void otherTextIsNoPattern() {
    assertThat(statements("v <> '^a%d'", 31)).isEqualTo(1);
    assertThat(statements("regexp_replace(v, '^a', 'b%d') <> v", 31)).isEqualTo(1);
  }

  private int statements(String rule, int count) {
    Suite suite =
        query("SELECT 'a' AS v")
            .expect(IntStream.range(0, count).mapToObj(i -> everyRow(rule.formatted(i))).toList());
    return validator.plan(suite).statements().size();
  }
}
