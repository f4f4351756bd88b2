package dev.assay.integration.catalogue;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.support.Engine;
import dev.assay.support.OnStandIn;
import dev.assay.support.TestDatabase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * The plans of a distributed engine, on Redshift's stand-in, against plain Java. The values cluster
 * at the ends of the ranges of every level, and repeat.
 */
class ByRangesTest {
  private record Row(long key, int value) {}

  @Test
  void sequencesAndPercentilesAreExact() {
    Random dice = new Random(22);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      long end = (dice.nextInt(5) - 2L) << List.of(12, 28, 44).get(dice.nextInt(3));
      rows.add(new Row(end + dice.nextInt(41) - 20, dice.nextInt(3)));
    }
    rows.sort(Comparator.comparingLong(Row::key).thenComparingInt(Row::value));
    long gaps = pairs(rows, (before, row) -> row.key() - before.key() > 1);
    long falls = pairs(rows, (before, row) -> row.value() < before.value());
    long notRising = pairs(rows, (before, row) -> row.value() <= before.value());
    List<Check> checks = new ArrayList<>(List.of(column("k").noGaps().check()));
    List<String> expected = new ArrayList<>(List.of("FAILED " + gaps));
    for (String order : List.of("k", "fraction", "moment", "label")) {
      checks.add(column("v").neverDecreasingAlong(order).check());
      checks.add(column("v").increasingAlong(order).check());
      expected.addAll(List.of("FAILED " + falls, "FAILED " + notRising));
    }

    try (TestDatabase database = Engine.REDSHIFT.create()) {
      database.execute(
          "CREATE TABLE t AS SELECT k, v, CAST(k AS float8) / 7 AS fraction,"
              + " TIMESTAMP '2026-01-01' + k * INTERVAL '1 millisecond' AS moment,"
              + " CAST(k + 500000000000000 AS varchar(20)) AS label FROM (VALUES "
              + rows.stream()
                  .map(row -> "(" + row.key() + ", " + row.value() + ")")
                  .collect(Collectors.joining(", "))
              + ") AS given (k, v)");
      Validator validator = Validator.on(database.dataSource()).withSamples(0);

      assertThat(OnStandIn.answers(validator, table("t").expect(checks))).isEqualTo(expected);
      for (double fraction : List.of(0.0, 0.125, 0.25, 0.5, 0.75, 1.0)) {
        double at = fraction * (rows.size() - 1);
        long low = rows.get((int) Math.floor(at)).key();
        double exact = low + (rows.get((int) Math.ceil(at)).key() - low) * (at % 1);
        Suite suite =
            table("t")
                .expect(
                    column("k")
                        .percentile(fraction)
                        .closeTo(exact, 1e-3 + Math.abs(exact) * 1e-13));

        assertThat(validator.plan(suite).statements()).noneMatch(sql -> sql.contains("PERCENTILE"));
        validator.validate(suite).throwIfFailed();
      }
    }
  }

  @Test
  void aPercentileThatOverflowsIsNoPass() {
    Suite far =
        query("SELECT CAST('-1e308' AS float8) AS x UNION ALL SELECT CAST('1e308' AS float8)")
            .expect(column("x").median().atLeast(1));

    for (Engine engine : List.of(Engine.POSTGRES, Engine.REDSHIFT)) {
      try (TestDatabase database = engine.create()) {
        assertThat(Validator.on(database.dataSource()).validate(far).results().get(0).message())
            .startsWith("a number is out of range");
      }
    }
  }

  private static long pairs(List<Row> rows, BiPredicate<Row, Row> isBad) {
    return IntStream.range(1, rows.size())
        .filter(i -> isBad.test(rows.get(i - 1), rows.get(i)))
        .count();
  }
}
