package dev.assay.integration.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Status;
import dev.assay.integration.trino.OnTrino;
import dev.assay.support.Engine;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Assay on each engine against plain Java on the same rows. A case is one check on one generated
 * table, and the engines share the cases equally. For the long run:
 *
 * <pre>
 * mvn -q test -pl tests/integration -am -Dtest=PlainJavaComparisonTest -Dassay.cases=100000
 * </pre>
 *
 * <p>A disagreement names its table's seed, and {@code -Dassay.seed} starts from that table.
 */
class PlainJavaComparisonTest {
  private static final int CASES = Integer.getInteger("assay.cases", 3_000);
  private static final long FIRST_SEED = Long.getLong("assay.seed", 1);
  private static final int MOST_SHOWN = 10;

  @ParameterizedTest
  @EnumSource(names = "TRINO", mode = EnumSource.Mode.EXCLUDE)
  void assayAgreesWithPlainJava(Target engine) throws SQLException {
    compare(engine, CASES / Engine.values().length);
  }

  /** Trino takes far longer over a statement, so it has a number of its own. */
  @OnTrino
  @Test
  void assayAgreesWithPlainJavaOnTrino() throws SQLException {
    compare(Target.TRINO, Integer.getInteger("assay.trino.cases", 150));
  }

  private static void compare(Target engine, int cases) throws SQLException {
    Tally tally = new Tally();
    try (Stage stage = new Stage(engine)) {
      for (long seed = FIRST_SEED; tally.count("cases") < cases; seed++) {
        new Trial(engine, stage, seed, tally).run();
      }
    }
    System.out.println(engine + "\n" + tally);

    assertThat(String.join("\n", tally.disagreements().stream().limit(MOST_SHOWN).toList()))
        .isEmpty();
    assertThat(tally.count(Trial.asExpected(Status.PASSED)))
        .isGreaterThan(tally.count("cases") / 5);
    assertThat(tally.count(Trial.asExpected(Status.FAILED)))
        .isGreaterThan(tally.count("cases") / 6);
    assertThat(tally.count(Trial.asExpected(Status.ERROR))).isPositive();
    if (engine == Target.POSTGRES) {
      assertThat(Trial.REWRITES.keySet()).allMatch(rewrite -> tally.count(rewrite) > 0);
    }
  }
}
