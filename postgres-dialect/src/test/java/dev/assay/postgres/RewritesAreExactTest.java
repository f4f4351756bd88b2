package dev.assay.postgres;

import static dev.assay.Expectations.allOf;
import static dev.assay.Expectations.column;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Column;
import dev.assay.Expectation;
import dev.assay.ExpectationResult;
import dev.assay.Sample;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;

/** Each rewrite, forced on for small generated tables, against the plan that has none. */
@PropertyDefaults(tries = 40, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class RewritesAreExactTest {
  private static final int SAMPLES = 3;

  /** A column type, the values that its cells take, and the bounds that its checks take. */
  private record Kind(String type, List<String> cells, List<Object> bounds) {}

  private static final List<Kind> ORDERED =
      List.of(
          new Kind(
              "int",
              List.of("0", "-1", "1001", "2147483647", "-2147483648"),
              List.of(0, 0, 1000, -0.5, 3e9)),
          new Kind("smallint", List.of("0", "-1", "32767"), List.of(0, 1000)),
          new Kind(
              "numeric",
              List.of("'NaN'", "'Infinity'", "-0.001", "1000.000"),
              List.of(0, 1000, 0.7)),
          new Kind("real", List.of("'NaN'", "'-Infinity'", "0.7", "-0.0"), List.of(0, 0.7, 1e60)),
          new Kind(
              "float8",
              List.of("'NaN'", "'Infinity'", "0.7"),
              List.of(0, 0.7, Double.POSITIVE_INFINITY)));

  private TestDatabase database;
  private Connection connection;
  private int rewritten;

  /** Called from inside a property, where a missing server skips it rather than failing it. */
  private void createDatabase() throws SQLException {
    database = Engine.POSTGRES.create();
    connection = database.connect();
    execute(
        "CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
  }

  @AfterProperty
  void dropDatabase() throws SQLException {
    if (database == null) {
      return;
    }
    connection.close();
    database.close();
    assertThat(rewritten).as("suites that the rewrite applied to").isGreaterThan(5);
  }

  @Property(seed = "1")
  void theGateMissesNoBadRow(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    List<Kind> kinds =
        Stream.generate(() -> pick(random, ORDERED))
            .limit(random.nextBoolean() ? 24 : 130)
            .toList();
    List<String> columns = new ArrayList<>();
    List<Expectation> checks =
        new ArrayList<>(List.of(rowCount().atLeast(1), column("id").max().atLeast(1)));
    for (Kind kind : kinds) {
      Column column = column("c" + columns.size());
      columns.add(column + " " + kind.type());
      Object bound = pick(random, kind.bounds());
      checks.add(pick(random, List.of(column.notNull(), column.notNull(), column.lessThan(2000))));
      checks.add(
          pick(
              random,
              List.of(
                  column.atLeast(bound),
                  column.greaterThan(bound),
                  column.atMost(bound),
                  column.between(-1, bound))));
    }
    int rarity = 1 + random.nextInt(4 * kinds.size());
    create(
        random,
        columns,
        30,
        () ->
            kinds.stream()
                .map(
                    kind ->
                        random.nextInt(rarity) > 0
                            ? "0.5"
                            : random.nextInt(3) == 0 ? "NULL" : pick(random, kind.cells()))
                .toList());
    compare(scoped(random).expect(checks), "\"gated\"");
  }

  @Property(seed = "8", tries = 20)
  void anUpperBoundAloneKeepsNanOut(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    Kind kind = pick(random, ORDERED.subList(2, ORDERED.size()));
    create(
        random,
        List.of("v " + kind.type(), "w " + kind.type()),
        20,
        () ->
            List.of(
                random.nextInt(5) == 0 ? "NULL" : pick(random, kind.cells()),
                pick(random, kind.cells())));
    Object bound = pick(random, kind.bounds());
    compare(
        scoped(random)
            .expect(
                column("v").atMost(bound).lessThan(bound).atLeast(bound).between(-1, bound),
                allOf(column("v").atMost(bound), column("w").atLeast(bound)),
                column("w").atLeast(bound).when(column("v").atMost(bound))),
        "NOT (\"v\" <= ");
  }

  @Property(seed = "2", tries = 150)
  void thePatternShortcutAcceptsOnlyWhatThePatternDoes(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    List<String> parts = new ArrayList<>();
    String members = pick(random, List.of("[0-9]", "[a-z]", "[^@\\s]", ".", "[a_%]", "[a\\\\é]"));
    for (int i = random.nextInt(4); i >= 0; i--) {
      parts.add(
          random.nextBoolean()
              ? members + pick(random, List.of("", "+", "*", "?", "{2}", "{1,2}", "{2,}"))
              : pick(random, List.of("a", "@", "\\.", "%", "_", "1", "é", "\\\\", " ")));
    }
    String pattern = pick(random, List.of("^", "^", "^", "")) + String.join("", parts) + "$";
    List<String> alphabet = List.of("a", "a", "1", "1", "@", ".", "%", "_", "é", "\\", " ", "\n");
    String type = pick(random, List.of("text", "char(6)", "varchar(9) COLLATE caseless"));
    create(
        random,
        List.of("v " + type),
        400,
        () ->
            List.of(
                Stream.generate(() -> pick(random, alphabet))
                    .limit(random.nextInt(5))
                    .collect(joining("", "'", "'"))));
    compare(
        table("t").expect(column("v").matches(pattern), column("v").doesNotMatch(pattern)),
        "trim(");
  }

  /** Values that match, each with at most one character changed, added or left out. */
  @Property(seed = "6", tries = 80)
  void thePatternShortcutRefusesNearMisses(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    String members = pick(random, List.of("[0-9]", "[0-9]", "[0-9_]", "[^-]"));
    List<String> alphabet = List.of("1", "-", "-", "_", "%", "a", "é");
    StringBuilder pattern = new StringBuilder();
    List<Supplier<String>> parts = new ArrayList<>();
    for (int i = random.nextInt(4); i >= 0; i--) {
      String fixed = pick(random, List.of("", "-", "-", "_", "%", "a1", "1-"));
      pattern.append(fixed).append(members);
      pattern.append(pick(random, List.of("", "{2}", "{2}", "{1,2}", "+", "*")));
      parts.add(() -> fixed + "1".repeat(1 + random.nextInt(2)));
    }
    create(
        random,
        List.of("v text"),
        300,
        () -> {
          StringBuilder value = new StringBuilder();
          parts.forEach(part -> value.append(part.get()));
          int at = random.nextInt(value.length());
          String other = random.nextInt(4) == 0 ? "" : pick(random, alphabet);
          return List.of("'" + value.replace(at, at + random.nextInt(2), other) + "'");
        });
    compare(
        table("t").expect(column("v").matches("^" + pattern + "$")),
        "NOT ((\"v\" COLLATE \"C\") LIKE");
  }

  @Property(seed = "7", tries = 20)
  void sortableTextKeepsTheColumnsEquality(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    String type =
        pick(
            random,
            List.of(
                "text",
                "varchar(1100)",
                "char(1100)",
                "text COLLATE caseless",
                "text COLLATE \"und-x-icu\""));
    List<String> ends = List.of("''", "'k'", "'K'", "'k '", "'é'", "NULL");
    create(
        random,
        List.of("v " + type, "n int"),
        30,
        () ->
            List.of(
                "repeat('x', " + pick(random, List.of(0, 999, 1000)) + ") || " + pick(random, ends),
                "" + random.nextInt(2)));
    compare(
        scoped(random)
            .expect(
                column("v").distinctCount().atMost(0),
                column("v").approximateDistinctCount().atMost(0).when("id % 2 = 0"),
                column("v").distinctCount().atMost(0).per("n"),
                columns("n", "v").unique()),
        "COUNT(DISTINCT (CASE");
  }

  @Property(seed = "3")
  void sortedKeysFindEveryRepeat(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    int spread = pick(random, List.of(3, 60, 1_000_000));
    String type =
        pick(
            random,
            List.of(
                "text", "text", "char(12)", "text COLLATE caseless", "text COLLATE \"und-x-icu\""));
    create(
        random,
        List.of("a bigint", "b " + type, "c numeric"),
        60,
        () ->
            Stream.of(
                    "" + random.nextInt(spread),
                    "'"
                        + pick(random, List.of("k", "K"))
                        + random.nextInt(spread)
                        + pick(random, List.of("", " "))
                        + "'",
                    random.nextInt(spread) + pick(random, List.of("", ".0")))
                .map(cell -> random.nextInt(9) == 0 ? "NULL" : cell)
                .toList());
    compare(
        scoped(random)
            .expect(
                column("a").unique().uniqueInTable(),
                column("b").unique().uniqueInTable().primaryKey(),
                columns("b", "c").unique(),
                columns("a", "b").uniqueInTable(),
                column("c").unique().when("id % 2 = 0"),
                column("b").repeatedKeys().atMost(1)),
        "assay_repeated");
  }

  @Property(seed = "4")
  void aGaplessParentHidesNoOrphan(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    List<String> ids =
        List.of("NULL", "0", "1", "2", "3", "4", "-9223372036854775808", "9223372036854775807");
    create(
        random,
        List.of("parent bigint", "padding text"),
        150,
        () -> List.of(pick(random, ids), "repeat('x', 900)"));
    execute("DROP TABLE IF EXISTS p; CREATE TABLE p (id bigint)");
    for (int i = random.nextInt(7); i > 0; i--) {
      execute(
          "INSERT INTO p VALUES ("
              + pick(random, random.nextInt(8) == 0 ? ids : ids.subList(0, 5))
              + ")");
    }
    compare(
        scoped(random)
            .expect(
                column("parent")
                    .references("p", "id")
                    .references(table("p").where("id <> 2"), "id"),
                column("parent").references("p", "id").when("id % 2 = 0")),
        "NOT BETWEEN");
  }

  @Property(seed = "5")
  void onlyAConstraintThatHoldsForEveryRowIsTrusted(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    // The constraint, and then the worst rows that it lets in.
    execute(
        "DROP TABLE IF EXISTS t CASCADE; CREATE TABLE t (id serial, a int, b int); INSERT INTO t (a, b) VALUES (1, 1)");
    execute(
        pick(
            random,
            List.of(
                "ALTER TABLE t ADD PRIMARY KEY (a); INSERT INTO t (a, b) VALUES (2, 1), (3, NULL)",
                "CREATE UNIQUE INDEX ON t (a) INCLUDE (b); INSERT INTO t (a, b) VALUES (2, 1), (NULL, 1), (NULL, 1)",
                "ALTER TABLE t ADD UNIQUE (a, b); INSERT INTO t (a, b) VALUES (1, 2), (2, 1)",
                "CREATE UNIQUE INDEX ON t (a) WHERE b = 1; INSERT INTO t (a, b) VALUES (1, 2)",
                "CREATE UNIQUE INDEX ON t (a, (b + 1)); INSERT INTO t (a, b) VALUES (1, 2)",
                "ALTER TABLE t ADD PRIMARY KEY (a); CREATE TABLE child () INHERITS (t); INSERT INTO child (a, b) VALUES (1, 1)",
                "ALTER TABLE t ADD UNIQUE (a) DEFERRABLE INITIALLY DEFERRED")));
    connection.setAutoCommit(false);
    if (database.count("SELECT count(*) FROM pg_constraint WHERE condeferred") > 0) {
      execute("INSERT INTO t (a, b) VALUES (1, 1)");
    }
    compare(
        table("t")
            .identifiedBy("id")
            .expect(
                column("a").notNull().unique(),
                column("b").notNull().unique(),
                columns("a", "b").unique()),
        "proved_by");
    connection.rollback();
    connection.setAutoCommit(true);
  }

  /** A plain or partitioned table t of an id and these columns. */
  private void create(Random random, List<String> columns, int mostRows, Supplier<List<String>> row)
      throws SQLException {
    boolean partitioned = random.nextInt(4) == 0;
    execute(
        "DROP TABLE IF EXISTS t; CREATE TABLE t (id int, "
            + String.join(", ", columns)
            + ")"
            + (!partitioned
                ? ""
                : """
         PARTITION BY HASH (id);
        CREATE TABLE t0 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 0);
        CREATE TABLE t1 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 1)"""));
    if (random.nextInt(15) > 0) {
      execute(
          IntStream.range(0, mostRows)
              .mapToObj(id -> "(" + id + ", " + String.join(", ", row.get()) + ")")
              .collect(joining(", ", "INSERT INTO t VALUES ", "")));
    }
  }

  private static Suite scoped(Random random) {
    Suite suite = table("t").identifiedBy("id");
    return pick(
        random,
        List.of(suite, suite, suite.where(column("id").atLeast(20)), suite.where("id % 3 = 0")));
  }

  private void compare(Suite suite, String markOfRewrite) {
    Validator fast =
        Validator.on(connection).withDialect(new PostgresDialect(0)).withSamples(SAMPLES);
    Validator plain =
        Validator.on(connection)
            .withDialect(new PostgresDialect(Long.MAX_VALUE))
            .withSamples(1_000);
    rewritten += fast.plan(suite).toString().contains(markOfRewrite) ? 1 : 0;
    List<ExpectationResult> expected = plain.validate(suite).results();
    List<ExpectationResult> actual = fast.validate(suite).results();
    for (int i = 0; i < expected.size(); i++) {
      ExpectationResult truth = expected.get(i);
      assertThat(truth.status()).as("%s", truth).isNotEqualTo(Status.ERROR);
      assertThat(actual.get(i)).hasToString(truth.toString());
      assertThat(actual.get(i).samples())
          .as("%s", truth)
          .hasSize(Math.min(SAMPLES, truth.samples().size()))
          .allMatch(sample -> truth.samples().stream().anyMatch(other -> agree(sample, other)));
    }
  }

  /** More samples can take more columns to tell them apart. */
  private static boolean agree(Sample one, Sample other) {
    return one.values().keySet().stream()
        .filter(other.values()::containsKey)
        .allMatch(name -> Objects.equals(one.values().get(name), other.values().get(name)));
  }

  private void execute(String sql) throws SQLException {
    if (database == null) {
      createDatabase();
    }
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static <T> T pick(Random random, List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
