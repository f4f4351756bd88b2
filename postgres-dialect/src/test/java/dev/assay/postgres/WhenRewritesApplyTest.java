package dev.assay.postgres;

import static dev.assay.Expectations.allOf;
import static dev.assay.Expectations.anyOf;
import static dev.assay.Expectations.column;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.columnsNamed;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.support.Engine;
import dev.assay.support.Statements;
import dev.assay.support.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Both sides of each rewrite's conditions, with answers counted by hand. Every table is large. */
class WhenRewritesApplyTest {
  private final List<String> sent = new ArrayList<>();
  private TestDatabase database;
  private Validator validator;

  @BeforeEach
  void createDatabase() {
    database = Engine.POSTGRES.create();
    validator =
        Validator.on(Statements.intercept(database.dataSource(), sent::add))
            .withDialect(new PostgresDialect(0));
  }

  @AfterEach
  void dropDatabase() {
    if (database != null) {
      database.close();
    }
  }

  @Test
  void thirtyTwoSimpleRulesAreGated() {
    Suite suite = wide(16).expect(columnsNamed("c*").each(c -> c.notNull().atLeast(0)));
    database.execute("UPDATE t SET c0 = NULL WHERE id = 2", "UPDATE t SET c15 = -1 WHERE id = 3");

    assertThat(failures(suite.expect(rowCount().equalTo(4))))
        .containsExactly("c0 not null: 1 [2]", "c15 at least 0: 1 [3]");
    assertThat(sql())
        .contains("\"gated\"", "\"c0\" | \"c1\"", "(ctid) IN (")
        .doesNotContain("num_nulls", "LEAST");
    assertThat(sent).filteredOn(sql -> sql.contains("LIMIT 1")).allMatch(s -> s.contains("ctid"));
    assertThat(validator.withSamples(20).plan(suite).toString()).contains("ctid");
    assertThat(validator.withSamples(21).plan(suite).toString())
        .contains("\"gated\"")
        .doesNotContain("ctid");
  }

  @Test
  void fewerRulesAndSegmentedRulesAreNotGated() {
    Suite suite = wide(31);

    assertThat(plan(suite.expect(columnsNamed("c*").each(c -> c.notNull()))))
        .doesNotContain("gated");
    assertThat(plan(suite.expect(columnsNamed("*").each(c -> c.notNull().per("id")))))
        .doesNotContain("gated");
  }

  @Test
  void theGateTakesMoreColumnsThanAFunctionDoes() {
    Suite suite = wide(200).expect(columnsNamed("c*").each(c -> c.notNull()));
    database.execute("UPDATE t SET c199 = NULL WHERE id = 4");

    assertThat(failures(suite)).containsExactly("c199 not null: 1 [4]");
    assertThat(sql()).contains("num_nulls(\"c0\"", "num_nulls(\"c100\"");
  }

  @Test
  void theGateLetsEachKindOfBadRowThrough() {
    Suite suite =
        wide(16)
            .expect(columnsNamed("c*").each(c -> c.atLeast(0).atMost(9)))
            .expect(
                column("r").notNull().atLeast(0),
                column("n").notNull().atLeast(1),
                column("d").atMost("2026-01-01"),
                column("s").atLeast("b"),
                column("pair").notNull(),
                column("c2").notIn(5),
                column("c3").atMost(column("id")));
    database.execute(
        "CREATE TYPE pair AS (a int, b int)",
        """
        ALTER TABLE t ADD r real DEFAULT 1, ADD n int DEFAULT 1, ADD d date DEFAULT '2026-01-01',
          ADD s text DEFAULT 'b', ADD pair pair DEFAULT (1, 1)""",
        "INSERT INTO t (id, c0) VALUES (5, -1), (6, 10)",
        "INSERT INTO t (id, r) VALUES (7, 'NaN')",
        "INSERT INTO t (id, n) VALUES (8, 0)",
        "INSERT INTO t (id, d) VALUES (9, '2026-01-02')",
        "INSERT INTO t (id, s) VALUES (10, 'a')",
        "INSERT INTO t (id, pair) VALUES (11, NULL)",
        "INSERT INTO t (id, c2) VALUES (12, 5), (0, 1)");

    assertThat(failures(suite))
        .map(failure -> failure.substring(failure.indexOf(": ") + 2))
        .containsExactly(
            "1 [5]", "1 [6]", "1 [7]", "1 [8]", "1 [9]", "1 [10]", "1 [11]", "1 [12]", "1 [0]");
    assertThat(sql())
        .contains("LEAST(\"c0\", ", "GREATEST(\"c0\", ", "GREATEST(\"r\")", "GREATEST(\"d\")")
        .contains("num_nulls(\"r\", \"n\")");
  }

  @Test
  void anAnchoredPatternOfOneClassHasAShortcut() {
    Map<String, String> shortcuts =
        Map.of(
            "^[0-9]{2}-[0-9]$", "LIKE '__-_'",
            "^[0-9]+$", ") >= 1",
            "^a-[0-9]{2}$", "'0123456789') = 'a-'",
            "^[0-9]-[0-9]-[0-9]?$", "LIKE '%-%-%-%'",
            "^a[0-9]{1,2}$", ") <= 3",
            "^[0-9]+-[0-9]+$", "LIKE '_%-_%'",
            "^[0-9]-[0-9]?$", "LIKE '_-%'",
            "^%_[0-9]$", "= '%_'",
            "^[0-9]%_[0-9]$", "%\\\\__'",
            "^[0-9]{100}$", ") = 100");
    List<String> values = shortTexts();

    shortcuts.forEach((pattern, mark) -> assertThat(sqlOf(pattern, values)).contains(mark));
    assertThat(sqlOf("^[0-9]{2}$", values)).doesNotContain("LIKE");
    assertThat(sqlOf("^[0-9]+-$", values)).doesNotContain("octet_length");
    var digits = column("v").matches("^[0-9]+$");
    assertThat(plan(table("t").expect(anyOf(digits, column("v").isNull())))).contains("trim(");
    assertThat(plan(table("t").expect(allOf(digits, column("v").notNull())))).contains("trim(");
  }

  @Test
  void otherPatternsHaveNone() {
    List<String> values = shortTexts();

    assertThat(
            List.of(
                "^$",
                "a[0-9]+$",
                "^[0-9]+a",
                "^[0-9][a-z]$",
                "^é[0-9]$",
                "^[éè]+$",
                "^(a1)+[0-9]$",
                "^[0-9]{101}$",
                "^[0-9]+-[0-9]?$",
                "^[0-9]a[0-9]bcde[0-9]$"))
        .allSatisfy(pattern -> assertThat(sqlOf(pattern, values)).doesNotContain("trim("));
  }

  @Test
  void repeatedKeysAreSortedAndTextIsHashedFirst() {
    database.execute(
        "CREATE TABLE t (id int, n int, s text)",
        "INSERT INTO t VALUES (1, 1, 'a'), (2, 1, 'b'), (3, 2, 'b'), (4, 3, 'B'), (5, NULL, NULL)");
    Suite t = table("t").identifiedBy("id");

    assertThat(failures(t.expect(column("s").unique()))).containsExactly("s unique: 2 [2, 3]");
    assertThat(sql()).contains("assay_repeated", "hashtextextended", "(ctid) IN (");
    assertThat(failures(t.expect(column("n").unique(), columns("s", "n").unique())))
        .containsExactly("n unique: 2 [1, 2]");
    assertThat(sql()).contains("assay_repeated", "(ctid) IN (").doesNotContain("hashtextextended");
    assertThat(failures(t.where("id > 1").expect(column("n").uniqueInTable().named("n"))))
        .containsExactly("n: 1 [2]");
    assertThat(validator.withSamples(0).plan(t.expect(column("n").unique())).toString())
        .doesNotContain("ctid");
  }

  @Test
  void enforcedConstraintsAnswerWithoutReading() {
    database.execute(
        """
        CREATE TABLE t (id int PRIMARY KEY, d date UNIQUE, u uuid UNIQUE, s text UNIQUE, n int)""",
        "INSERT INTO t (id, n) VALUES (1, 1), (2, 1), (3, NULL)");
    Suite t = table("t").identifiedBy("id");

    assertThat(List.of("id", "d", "u"))
        .allMatch(name -> plan(t.expect(column(name).unique())).contains("proved_by"));
    assertThat(plan(t.expect(column("s").unique()))).doesNotContain("proved_by");
    assertThat(plan(t.expect(column("id").notNull()))).doesNotContain("IS NULL");
    assertThat(failures(t.expect(column("n").notNull().unique(), column("id").notNull().unique())))
        .containsExactly("n not null: 1 [3]", "n unique: 2 [1, 2]");
  }

  @Test
  void onlyAnIntegerParentOfATenthTheSizeIsTestedForGaps() {
    // 185 of these rows fill a page, so the child has ten pages and its half has five.
    database.execute(
        "CREATE TABLE p AS SELECT n AS id, n::numeric AS other FROM generate_series(1, 3) n",
        """
        CREATE TABLE t AS
        SELECT n AS id, 1 + n % 3 AS parent, 1::numeric AS other FROM generate_series(1, 1800) n""",
        "CREATE TABLE half AS SELECT * FROM t WHERE id <= 900",
        "UPDATE t SET parent = 4 WHERE id = 7");
    Suite t = table("t").identifiedBy("id");
    Suite suite = t.expect(column("parent").references("p", "id").named("parent"));

    assertThat(failures(suite)).containsExactly("parent: 1 [7]");
    assertThat(sql()).contains("BETWEEN");
    assertThat(
            List.of(
                suite.on("half"),
                t.expect(column("parent").references(table("p").where("id > 0"), "id")),
                t.expect(column("other").references("p", "id")),
                t.expect(column("parent").references("p", "other")),
                t.expect(columns("parent", "other").references("p", "id", "other"))))
        .noneMatch(each -> plan(each).contains("BETWEEN"));
  }

  @Test
  void theJoinReadsTheChildrenOnlyIfTheParentHasAGap() {
    database.execute(
        "CREATE TABLE p AS SELECT generate_series(1, 3) AS id",
        "CREATE TABLE t AS SELECT n AS id, 1 + n % 3 AS parent FROM generate_series(1, 2400) n",
        "UPDATE t SET parent = 4 WHERE id = 7");
    Suite suite = table("t").expect(column("parent").references("p", "id"));
    String join = "EXPLAIN ANALYZE " + validator.plan(suite).statements().get(1);

    assertThat(database.rows(join).toString()).containsPattern("Scan on t [^\\]]*never executed");
    assertThat(validator.validate(suite).results().get(0).failingRows()).hasValue(1);

    // As many rows as before, so only the distinct count shows the gap.
    database.execute("UPDATE p SET id = 1 WHERE id = 2");

    assertThat(database.rows(join).toString()).doesNotContain("never executed");
    assertThat(validator.validate(suite).results().get(0).failingRows()).hasValue(800);
  }

  /** Four rows of an id and this many columns, each of which holds 1. */
  private Suite wide(int columns) {
    database.execute(
        IntStream.range(0, columns)
            .mapToObj(i -> "c" + i + " int DEFAULT 1")
            .collect(joining(", ", "CREATE TABLE t (id int, ", ")")),
        "INSERT INTO t (id) SELECT generate_series(1, 4)");
    return table("t").identifiedBy("id");
  }

  /** Fills t with every text of up to four of five characters. */
  private List<String> shortTexts() {
    database.execute(
        """
        CREATE TABLE t AS
        WITH c (c) AS (VALUES (''), ('1'), ('a'), ('-'), ('%'), ('_'))
        SELECT DISTINCT a.c || b.c || c.c || d.c AS v FROM c a, c b, c, c d""");
    return database.rows("SELECT v FROM t").stream().map(row -> (String) row.get(0)).toList();
  }

  /** The SQL of a run that has counted as Java does. */
  private String sqlOf(String pattern, List<String> values) {
    sent.clear();
    Suite suite = table("t").expect(column("v").matches(pattern));
    assertThat(validator.withSamples(0).validate(suite).results().get(0).failingRows())
        .as(pattern)
        .hasValue(values.stream().filter(Pattern.compile(pattern).asPredicate().negate()).count());
    return sql();
  }

  /** For each check that did not pass, its name, its failing rows and the ids of its samples. */
  private List<String> failures(Suite suite) {
    sent.clear();
    return validator.validate(suite).results().stream()
        .filter(result -> result.status() != Status.PASSED)
        .map(each -> each.name() + ": " + each.failingRows().orElse(-1) + " " + ids(each))
        .toList();
  }

  private static List<String> ids(ExpectationResult result) {
    return result.samples().stream().map(row -> "" + row.values().get("id")).sorted().toList();
  }

  private String plan(Suite suite) {
    return validator.plan(suite).toString();
  }

  private String sql() {
    return String.join("\n", sent);
  }
}
