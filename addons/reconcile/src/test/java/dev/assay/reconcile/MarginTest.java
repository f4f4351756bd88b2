package dev.assay.reconcile;

import static dev.assay.Expectations.table;
import static dev.assay.reconcile.Comparisons.margin;
import static dev.assay.reconcile.Comparisons.relativeMargin;
import static dev.assay.reconcile.Comparisons.sameRowsBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Sample;
import dev.assay.ValidationReport;
import dev.assay.reconcile.internal.SplitLimits;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MarginTest {
  private static final TwoDatabases DATABASES = new TwoDatabases();
  private static final Reconciliation T_AND_U = Reconciliation.of(table("t"), table("u"));
  private static final String DOUBLE = "double precision";

  @AfterAll
  static void drop() {
    DATABASES.close();
  }

  @ParameterizedTest
  @EnumSource
  void aMarginIncludesItsBoundaryAndNothingBeyond(Engine engine) {
    assertSplits(
        engine,
        DOUBLE,
        margin("v", 0.1),
        "1 1.1|1.1 1|-0.05 0.05|0 4.9e-324|NaN NaN|Infinity Infinity|NULL NULL",
        "1 1.1000000000000003|0.1 -4.9e-324|1e308 -1e308|NaN 0|Infinity -Infinity|NULL 0|0 NULL");
    assertSplits(
        engine,
        DOUBLE,
        relativeMargin("v", 0.01),
        "100 99|99 100|-1e300 -9.9e299|1e-300 9.9e-301",
        "100 98.99999999999999|0 4.9e-324|1 -1|Infinity 1.7976931348623157e308");
    assertSplits(engine, "real", margin("v", 0.1), "1 1.1", "1 1.1000001");
    assertSplits(
        engine,
        "numeric(38,10)",
        margin("v", 0.01),
        "100000000000000000000 100000000000000000000.01|-0.005 0.005",
        "100000000000000000000 100000000000000000000.0100000001");
  }

  @ParameterizedTest
  @EnumSource
  void otherColumnsStayExactAndSamplesShowOnlyWhatIsOutOfBounds(Engine engine) {
    String columns = "id int, a double precision, b int, note varchar(4)";
    TestDatabase database = DATABASES.source(engine);
    TwoDatabases.fill(
        database,
        columns,
        List.of("1, 1, 0, 'x'", "2, 1, 1000, 'x'", "3, 1, 0, 'x'", "4, 1, 0, 'x'"));
    TwoDatabases.fill(
        database, "u", columns, List.of("1, 1.5, 2, 'x'", "2, 1.5, 990, 'y'", "3, 1.5, 3, 'x'"));
    Check near =
        sameRowsBy(List.of("id"), margin("a", 0.5), margin("b", 2), relativeMargin("b", 0.01));

    ExpectationResult result =
        DATABASES
            .within(engine)
            .with(new SplitLimits(1, 16, 0))
            .reconcile(T_AND_U.expect(near))
            .results()
            .get(0);

    assertThat(result.message()).isEqualTo("3 rows (75%): 1 missing from the target, 2 changed");
    assertThat(result.samples())
        .map(Sample::toString)
        .containsExactlyInAnyOrder(
            "(difference)='missing'  id=4",
            "(difference)='changed'  id=2  source.note='x'  target.note='y'",
            "(difference)='changed'  id=3  source.b=0  target.b=3");
  }

  @Test
  void marginsArePartOfTheNameAndTheId() {
    List<String> key = List.of("id");
    Check near = sameRowsBy(List.of("id"), margin("price", 0.01), relativeMargin("score", 1e-9));

    assertThat(near.name())
        .isEqualTo("same rows by id, price within 0.01, score within a relative 0.000000001");
    assertThat(
            Stream.of(
                sameRowsBy("id"),
                sameRowsBy(key, margin("a", 0.5)),
                sameRowsBy(key, margin("a", 0.25)),
                sameRowsBy(key, margin("b", 0.5)),
                sameRowsBy(key, relativeMargin("a", 0.5))))
        .map(Check::id)
        .doesNotHaveDuplicates();
  }

  @Test
  void aMarginThatCannotApplyIsRefused() {
    TestDatabase database = DATABASES.source(Engine.H2);
    TwoDatabases.fill(database, "id int, note text, pay int, old int", List.of("1, 'a', 1, 1"));
    Reconciliation itself =
        Reconciliation.of(table("t"), table("t").sensitive("pay")).ignoring("old");

    assertThat(Stream.of("id", "note", "pay", "old", "idd"))
        .map(column -> itself.expect(sameRowsBy(List.of("id"), margin(column, 1))))
        .map(each -> DATABASES.within(Engine.H2).reconcile(each).results().get(0).message())
        .containsExactly(
            "column \"id\" takes no margin: it is part of the key",
            "column \"note\" takes no margin: it is not a number on both sides",
            "column \"pay\" takes no margin: it is sensitive, and its values would leave the database",
            "column \"old\" takes no margin: it is not among the compared columns",
            "in the source: no column \"idd\"; did you mean \"id\"?");
    assertThatThrownBy(() -> margin("a", Double.NaN))
        .hasMessage("a margin is a number from 0 up, but is NaN");
    assertThatThrownBy(() -> relativeMargin("a", 5))
        .hasMessage("a relative margin is a fraction below 1, such as 0.01, but is 5.0");
  }

  /** Each list has pairs of a source's and a target's value. The far ones get negative keys. */
  private static void assertSplits(
      Engine engine, String type, Margin margin, String near, String far) {
    String[] pairs = (far + "|" + near).split("\\|", -1);
    int failing = far.split("\\|", -1).length;
    IntFunction<List<String>> side =
        index ->
            IntStream.range(0, pairs.length)
                .mapToObj(i -> (i - failing) + ", '" + pairs[i].split(" ", -1)[index] + "'")
                .map(row -> row.replace("'NULL'", "NULL"))
                .toList();
    String columns = "id int, v " + type;
    TwoDatabases.fill(DATABASES.source(engine), columns, side.apply(0));
    TwoDatabases.fill(DATABASES.source(engine), "u", columns, side.apply(1));
    TwoDatabases.fill(DATABASES.target(Engine.POSTGRES), "u", columns, side.apply(1));
    Check check = sameRowsBy(List.of("id"), margin);

    ValidationReport all =
        DATABASES.between(engine, Engine.POSTGRES).reconcile(T_AND_U.expect(check));
    ValidationReport nearOnly =
        DATABASES
            .within(engine)
            .reconcile(
                Reconciliation.of(table("t").where("id >= 0"), table("u").where("id >= 0"))
                    .expect(check));

    assertThat(all.results().get(0).samples())
        .as("%s", all)
        .hasSize(failing)
        .allMatch(sample -> sample.toString().contains("id=-"));
    assertThat(nearOnly.outcome()).as("%s", nearOnly).isEqualTo(Outcome.PASS);
  }
}
