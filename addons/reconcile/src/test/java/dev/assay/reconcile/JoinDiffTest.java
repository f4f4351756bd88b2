package dev.assay.reconcile;

import static dev.assay.Expectations.query;
import static dev.assay.Expectations.table;
import static dev.assay.reconcile.Comparisons.sameRowsBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Sample;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The join in one database gives what the hashes give. */
class JoinDiffTest {
  private static final TwoDatabases DATABASES = new TwoDatabases();
  private static final Reconciliation BY_KEY =
      Reconciliation.of(table("t"), table("u").sensitive("pay")).expect(sameRowsBy("id", "part"));

  /** A count of each side, a search for repeated keys, and the join. */
  private static final int STATEMENTS = 4;

  @AfterAll
  static void drop() {
    DATABASES.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "DUCKDB"})
  void countsEveryDifferenceAndShowsSomeOfEachKind(Engine engine) {
    fill(engine, "1 a 0|1 A 0|2 a 0|3 a 0|4 a NULL|5 a 0", "1 a 0|3 a 1|4 a 0|5 a 0|6 a 0|7 a 0");
    Validator validator = Validator.on(DATABASES.source(engine).dataSource());

    ValidationReport report = Reconciler.on(validator.withSamples(4)).reconcile(BY_KEY);
    ValidationReport bare = Reconciler.on(validator.withSamples(0)).reconcile(BY_KEY);

    assertThat(List.of(report, bare))
        .map(each -> each.results().get(0).message())
        .containsOnly("6 rows (75%): 2 missing from the target, 2 only in the target, 2 changed");
    assertThat(report.results().get(0).samples())
        .map(Sample::toString)
        .containsExactly(
            "(difference)='missing'  id=1  part='A'",
            "(difference)='missing'  id=2  part='a'",
            "(difference)='extra'  id=6  part='a'",
            "(difference)='changed'  id=3  part='a'  source.pay='***'  target.pay='***'");
    assertThat(report.suites().get(0).statements()).isEqualTo(STATEMENTS);
    assertThat(bare.results().get(0).samples()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "DUCKDB"})
  void noRepeatedOrNullKeyGetsPastIt(Engine engine) {
    String repeated = "2 with a repeated key";
    String[][] cases = {
      {"1 a 0|1 a 0", "1 a 0|1 a 0", repeated},
      {"1 a 0|1 a 0", "1 a 0", repeated},
      {"1 a 0", "1 a 0|1 a 0", repeated},
      {"1 a 0|2 a 0", "1 a 0|1 a 1", "1 missing from the target, " + repeated},
      {"1 a 0", "1 a 0|2 a 0|3 a 0|4 a 0|4 a 0", "2 only in the target, " + repeated},
      {"1 a 0|NULL a 0", "1 a 0", "1 with a NULL key"},
      {"1 a 0", "1 a 0|NULL a 0", "1 with a NULL key"}
    };
    Reconciler reconciler =
        Reconciler.on(Validator.on(DATABASES.source(engine).dataSource()).withSamples(0));
    for (String[] each : cases) {
      fill(engine, each[0], each[1]);

      assertThat(reconciler.reconcile(BY_KEY).results().get(0).message())
          .as("%s against %s", each[0], each[1])
          .endsWith(": " + each[2]);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "DUCKDB"})
  void aCollationThatIgnoresCaseHidesNoDifference(Engine engine) {
    TestDatabase database = DATABASES.source(engine);
    if (engine == Engine.POSTGRES) {
      database.execute(
          "CREATE COLLATION nocase (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
    }
    String columns = "id text COLLATE nocase, v text COLLATE nocase";
    TwoDatabases.fill(database, columns, List.of("'a', 'x'", "'b', 'x'"));
    TwoDatabases.fill(database, "u", columns, List.of("'A', 'x'", "'b', 'X'"));
    Validator validator = Validator.on(database.dataSource());
    Reconciliation byId =
        Reconciliation.of(table("t"), query("SELECT * FROM u")).expect(sameRowsBy("id"));

    assertThat(List.of(Reconciler.on(validator), Reconciler.between(validator, validator)))
        .map(reconciler -> reconciler.reconcile(byId).results().get(0).message())
        .containsOnly("3 rows (100%): 1 missing from the target, 1 only in the target, 1 changed");
  }

  private static void fill(Engine engine, String source, String target) {
    String columns = "id int, part varchar(4), pay int";
    TwoDatabases.fill(DATABASES.source(engine), columns, rows(source));
    TwoDatabases.fill(DATABASES.source(engine), "u", columns, rows(target));
  }

  private static List<String> rows(String rows) {
    return List.of(rows.replaceAll(" (\\w) ", ", '$1', ").split("\\|", -1));
  }
}
