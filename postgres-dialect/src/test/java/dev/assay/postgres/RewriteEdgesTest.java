package dev.assay.postgres;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Statistic;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.rule.Description;
import dev.assay.rule.Measurement;
import dev.assay.rule.Metric;
import dev.assay.rule.Observation;
import dev.assay.rule.Rows;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Where the rewrites begin, and what they must leave alone. A small table fills one page. */
class RewriteEdgesTest extends OnPostgres {
  private static final int PAGE = 8_192;
  private static final Suite GATED =
      table("t").expect(IntStream.rangeClosed(1, 32).mapToObj(i -> column("v").atMost(i)).toList());

  @Test
  void aTableIsLargeFromTheSizeOfAllItsPartitions() {
    database.execute(
        "CREATE TABLE t (v int) PARTITION BY LIST (v); CREATE TABLE rest PARTITION OF t DEFAULT",
        "INSERT INTO t VALUES (1)",
        "ANALYZE t");

    assertThat(largeFrom(PAGE).plan(GATED).toString()).contains("gated");
    assertThat(largeFrom(PAGE + 1).plan(GATED).toString()).doesNotContain("gated");
  }

  @Test
  void onlyATableThatFitsTheCacheIsReadTwice() {
    database.execute(
        "CREATE TABLE t AS SELECT 1 AS v",
        "CREATE TABLE two_pages AS SELECT generate_series(1, 300) AS v",
        "DO $$BEGIN EXECUTE format('ALTER DATABASE %I SET effective_cache_size = 1', current_database()); END$$");

    assertThat(largeFrom(0).plan(GATED).toString()).contains("gated");
    assertThat(largeFrom(0).plan(GATED.on("two_pages")).toString()).doesNotContain("gated");
  }

  @Test
  void everySampleIsFoundThoughTheGateNotesOnlyOneRowOfEachBucket() {
    database.execute("CREATE TABLE t AS SELECT 0 AS v FROM generate_series(1, 60)");
    // Only two rows of one bucket are bad.
    database.execute(
        """
        CREATE TABLE bad AS SELECT (array_agg(ctid))[1:2] AS places FROM t
        GROUP BY hashtid(ctid) & 127 HAVING count(*) > 1 LIMIT 1""",
        """
        CREATE TABLE marked AS
        SELECT CASE WHEN t.ctid = ANY (places) THEN 2 ELSE 0 END AS v FROM t, bad ORDER BY t.ctid""");

    assertThat(largeFrom(0).validate(GATED.on("marked")).result("v at most 1").samples())
        .hasToString("[v=2, v=2]");
  }

  @Test
  void sortedKeysAreEqualAsTheirOwnTypeHasIt() {
    database.execute(
        "CREATE TABLE t (n numeric, m int)", "INSERT INTO t VALUES (1.0, 1), (1.00, 1)");

    assertThat(
            largeFrom(0)
                .validate(table("t").expect(columns("n", "m").unique()))
                .results()
                .get(0)
                .failingRows())
        .hasValue(2);
  }

  @Test
  void aShortcutTrimsFixedCharactersThatAreAlsoInItsClass() {
    database.execute("CREATE TABLE t AS SELECT '07'::text AS v");

    assertThat(largeFrom(0).plan(table("t").expect(column("v").matches("^0[0-9]+$"))).toString())
        .contains("'0123456789') = ''");
  }

  @Test
  void onlyARangeWithoutAnUpperBoundTestsForNan() {
    database.execute("CREATE TABLE t AS SELECT 1.5 AS v");

    assertThat(largeFrom(0).plan(table("t").expect(column("v").between(0, 9))).toString())
        .doesNotContain("NaN");
    assertThat(largeFrom(0).plan(table("t").expect(column("v").atLeast(0))).toString())
        .contains("NaN");
  }

  @Test
  void aConstraintProvesNothingAboutAnotherTable() {
    database.execute(
        "CREATE TABLE t (v int NOT NULL); INSERT INTO t VALUES (1)",
        "CREATE TABLE other AS SELECT NULL::int AS v");

    assertThat(
            largeFrom(0)
                .validate(table("t").expect(Statistic.of(new NullsOfOther()).equalTo(1)))
                .failures())
        .isEmpty();
  }

  private Validator largeFrom(long bytes) {
    return validator.withDialect(new PostgresDialect(bytes));
  }

  private record NullsOfOther() implements Metric {
    @Override
    public Description describe() {
      return Description.of("nullsOfOther", List.of(), "nulls of other");
    }

    @Override
    public Measurement<Optional<Observation>> measure(Rows rows) {
      Source other = new Source.Named(TableName.of("other"));
      return new Measurement<>(
          List.of(rows.measure(other, Aggregation.rowsWhere(Expr.name("v").isNull()))),
          readings -> Optional.of(Observation.ofCount(readings.count(0))));
    }
  }

  @Test
  void aQuerysColumnKeepsItsCollationInADistinctCount() {
    database.execute(
        """
        CREATE COLLATION nocase (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
        CREATE TABLE codes (v text COLLATE nocase, padded char(3) COLLATE nocase);
        INSERT INTO codes VALUES ('a', 'a'), ('A', 'A ')""");

    assertThat(
            messages(
                query("SELECT * FROM codes")
                    .expect(
                        column("v").distinctCount().atLeast(2),
                        column("padded").distinctCount().atLeast(2))))
        .containsExactly("v distinct count is 1", "padded distinct count is 1");
  }
}
