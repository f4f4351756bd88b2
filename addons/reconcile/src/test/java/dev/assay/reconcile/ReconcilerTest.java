package dev.assay.reconcile;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.percent;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;
import static dev.assay.reconcile.Comparisons.margin;
import static dev.assay.reconcile.Comparisons.sameChecksum;
import static dev.assay.reconcile.Comparisons.sameRowCount;
import static dev.assay.reconcile.Comparisons.sameRowsBy;
import static dev.assay.reconcile.Comparisons.sameSum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Sample;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.reconcile.internal.SplitLimits;
import dev.assay.support.Engine;
import dev.assay.support.ExceptOnDuckDb;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReconcilerTest {
  private static final TwoDatabases DATABASES = new TwoDatabases();
  private static final Reconciliation SAME_NAME = Reconciliation.of(table("t"), table("t"));

  @AfterAll
  static void drop() {
    DATABASES.close();
  }

  @ParameterizedTest
  @EnumSource
  void theChecksumNoticesDoubledRowsThatKeepTheCount(Engine engine) {
    assertThat(messages(engine, "a int", "1|1|3", "2|2|3", SAME_NAME.expect(sameChecksum())))
        .containsExactly("FAILED different over 1 column; 3 rows on each side");
  }

  @ParameterizedTest
  @EnumSource
  void repeatedAndNullKeysFailEvenWhereBothSidesHaveThem(Engine engine) {
    String rows = "1, 5|1, 5|NULL, 6|2, 7";
    assertThat(messages(engine, "id int, a int", rows, rows, SAME_NAME.expect(sameRowsBy("id"))))
        .containsExactly("FAILED 3 rows (75%): 2 with a repeated key, 1 with a NULL key");
  }

  @ParameterizedTest
  @EnumSource
  void sumsAreExactAndDoNotOverflow(Engine engine) {
    assertThat(
            messages(
                engine,
                "a bigint, b double precision, c int",
                "9223372036854775807, 0.5, NULL|9223372036854775807, 1, NULL",
                "9223372036854775807, 0.5, NULL|9223372036854775806, 1.25, 0",
                SAME_NAME.expect(sameSum("a"), sameSum("b"), sameSum("b", 0.25), sameSum("c"))))
        .satisfiesExactly(
            a -> assertThat(a).isEqualTo("FAILED the target's sum is 1 lower"),
            b ->
                assertThat(b)
                    .startsWith("ERROR in the source: column \"b\" is ")
                    .endsWith("its sum depends on the order of rows; give sameSum() a margin"),
            b -> assertThat(b).isEqualTo("PASSED the target's sum is 0.25 higher"),
            c -> assertThat(c).isEqualTo("FAILED no values in the source"));
  }

  @ParameterizedTest
  @EnumSource
  void aDiffTakesAToleranceAndAWarningThreshold(Engine engine) {
    Check.OfRows diff = sameRowsBy("id");
    assertThat(
            messages(
                engine,
                "id int",
                "1|2|3",
                "1|2|3|4",
                SAME_NAME.expect(
                    diff.tolerating(percent(25)),
                    diff.tolerating(percent(24)),
                    diff.tolerating(rows(5)).warningAbove(rows(0)))))
        .containsExactly(
            "PASSED 1 row (25%), within the tolerance of 25%: 1 only in the target",
            "FAILED 1 row (25%), over the tolerance of 24%: 1 only in the target",
            "FAILED 1 row (25%), over the warning threshold of 0 rows: 1 only in the target");
  }

  @ExceptOnDuckDb("lacks an error for a division by zero")
  void oneFailingStatementSparesTheOtherChecks(Engine engine) {
    Suite broken = query("SELECT id, 1 / a AS ratio FROM t");
    List<String> messages =
        messages(
            engine,
            "id int, a int",
            "1, 1",
            "1, 0",
            Reconciliation.of(broken, broken).expect(sameSum("ratio"), sameSum("idd")));

    assertThat(messages.get(0)).startsWith("ERROR in the target: ").contains("zero");
    assertThat(messages.get(1))
        .isEqualTo("ERROR in the source: no column \"idd\"; did you mean \"id\"?");
  }

  @Test
  void aColumnThatCannotBeComparedIsAnErrorThatSaysWhatToDo() {
    TwoDatabases.fill(DATABASES.source(Engine.H2), "id int, a int, b int", List.of("1, 1, 1"));
    TwoDatabases.fill(
        DATABASES.target(Engine.H2), "id int, a varchar(1), c int", List.of("1, '1', 1"));
    Reconciliation checksum = SAME_NAME.expect(sameChecksum());

    assertThat(
            Stream.of(
                    checksum,
                    checksum.ignoring("b"),
                    checksum.pairing("b", "c"),
                    checksum.ignoring("idd"),
                    checksum.ignoring("id", "a", "b", "c"),
                    checksum.pairing("b", "c").ignoring("a"),
                    checksum.comparing("id"))
                .flatMap(each -> messages(Engine.H2, each).stream()))
        .containsExactly(
            "ERROR only the source has \"b\"; use ignoring() or pairing()",
            "ERROR only the target has \"c\"; use ignoring() or pairing()",
            "ERROR column \"a\" is integer in the source and character varying in the target,"
                + " which cannot be compared; convert it in a query, or use ignoring()",
            "ERROR no column \"idd\"; did you mean \"id\"?",
            "ERROR every column is ignored, so there is nothing to compare",
            "PASSED equal over 2 columns; 1 row on each side",
            "PASSED equal over 1 column; 1 row on each side");
  }

  @Test
  void aMisspeltSensitiveColumnStopsEveryCheck() {
    Reconciliation misspelt = Reconciliation.of(table("t"), table("t").sensitive("emial"));
    assertThat(messages(Engine.H2, "email int", "1", "2", misspelt.expect(sameRowsBy("email"))))
        .containsExactly("ERROR in the target: no column \"emial\"; did you mean \"email\"?");
  }

  @ParameterizedTest
  @EnumSource
  void valuesStayOutOfMessagesAndLogsAndSensitiveOnesOutOfSamples(Engine engine) {
    String columns = "id varchar(9), salary int, note varchar(9)";
    TwoDatabases.fill(
        DATABASES.source(engine), columns, List.of("'key-one', 987654321, 'old-note'"));
    TwoDatabases.fill(DATABASES.target(engine), columns, List.of("'key-one', 0, 'new-note'"));
    Reconciliation salaries =
        Reconciliation.of(table("t"), table("t").sensitive("salary"))
            .expect(sameRowsBy("id"), sameSum("salary"));
    List<String> logged = new CopyOnWriteArrayList<>();

    ValidationReport report =
        logging(logged::add, () -> DATABASES.between(engine, engine).reconcile(salaries));

    assertThat(report.results().get(0).samples())
        .map(Sample::toString)
        .containsExactly(
            "(difference)='changed'  id='key-one'  source.salary='***'  target.salary='***'"
                + "  source.note='old-note'  target.note='new-note'");
    assertThat(report.results().get(1).message()).isEqualTo("the sums differ by a masked amount");
    assertThat(report.results().get(1).observed()).isEmpty();
    assertThat(report.summary() + logged)
        .contains("key_hash")
        .doesNotContain("key-one", "987654321", "old-note", "new-note");
    // The hash of a row or a key would give away any value that can be guessed.
    assertThat(logged)
        .filteredOn(line -> line.contains("key_hash"))
        .noneMatch(Pattern.compile("\\p{XDigit}{12}").asPredicate());
  }

  @Test
  void takesNoSamplesIfEitherValidatorWantsNone() {
    TwoDatabases.fill(DATABASES.source(Engine.H2), "id int", List.of("1"));
    TwoDatabases.fill(DATABASES.target(Engine.H2), "id int", List.of("2"));
    Reconciler reconciler =
        Reconciler.between(
            Validator.on(DATABASES.source(Engine.H2).dataSource()),
            Validator.on(DATABASES.target(Engine.H2).dataSource()).withSamples(0));

    ExpectationResult diff =
        reconciler.reconcile(SAME_NAME.expect(sameRowsBy("id"))).results().get(0);

    assertThat(diff.failingRows()).hasValue(2);
    assertThat(diff.samples()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void oneConnectionSeesItsOwnUncommittedRowsOnBothSides(Engine engine) throws SQLException {
    TwoDatabases.fill(DATABASES.source(engine), "id int, copy int", List.of("1, 0", "1, 1"));
    Reconciliation halves =
        Reconciliation.of(table("t").where("copy = 0"), table("t").where(column("copy").in(1)))
            .ignoring("copy")
            .expect(sameRowsBy("id"));
    try (Connection connection = DATABASES.source(engine).connect();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.execute("INSERT INTO t VALUES (2, 0)");

      assertThat(Reconciler.on(Validator.on(connection)).reconcile(halves).results())
          .map(ExpectationResult::message)
          .containsExactly("1 row (50%): 1 missing from the target");
    }
  }

  @ParameterizedTest
  @EnumSource
  void splitsACrowdedRangeAgainBeforeListingItsKeys(Engine engine) {
    List<String> ids = IntStream.range(0, 20_000).mapToObj(String::valueOf).toList();
    TwoDatabases.fill(DATABASES.source(engine), "id int", ids);
    Reconciliation butOne =
        Reconciliation.of(table("t"), table("t").where("id <> 4711")).expect(sameRowsBy("id"));
    Validator validator = Validator.on(DATABASES.source(engine).dataSource());

    ValidationReport report =
        Reconciler.between(validator, validator)
            .with(new SplitLimits(1, 4_096, 100))
            .reconcile(butOne);

    assertThat(report.results().get(0).samples())
        .map(Sample::toString)
        .containsExactly("(difference)='missing'  id=4711");
    // The source's count, then two splits and a list on each side, then the sample.
    int fingerprints = engine == Engine.POSTGRES ? 2 : 0;
    assertThat(report.suites().get(0).statements()).isEqualTo(fingerprints + 1 + 2 * 3 + 1);
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES"})
  void aDifferenceThatMovesDuringTheDiffIsNoPass(Engine engine) throws SQLException {
    TestDatabase database = DATABASES.source(engine);
    TwoDatabases.fill(database, "id int, a int", List.of("1, 0", "2, 9"));
    Reconciliation moving =
        Reconciliation.of(query("SELECT id, 0 AS a FROM t"), table("t")).expect(sameRowsBy("id"));
    Consumer<String> onceNarrowed =
        sql -> {
          if (sql.contains("ORDER BY") && sql.contains("key_hash")) {
            database.execute("UPDATE t SET a = CASE WHEN id = 1 THEN 9 ELSE 0 END");
          }
        };
    try (Connection connection = database.connect()) {
      connection.setAutoCommit(false);

      Reconciler reconciler =
          Reconciler.between(Validator.on(connection), Validator.on(connection));
      ValidationReport report = logging(onceNarrowed, () -> reconciler.reconcile(moving));

      assertThat(report.results())
          .map(result -> result.status() + " " + result.message())
          .containsExactly(
              "ERROR the rows changed while they were compared; reconcile outside your transaction, or at REPEATABLE READ");
    }
  }

  @Test
  void aToleranceIsAShareOfTheRowsThatWereCompared() throws SQLException {
    TestDatabase database = DATABASES.source(Engine.H2);
    TwoDatabases.fill(database, "id int, a int", List.of("1, 0", "2, 0", "3, 0", "4, 9"));
    Reconciliation shrinking =
        Reconciliation.of(query("SELECT id, 0 AS a FROM t"), table("t"))
            .expect(sameRowCount(), sameRowsBy("id").tolerating(percent(30)));
    AtomicInteger counts = new AtomicInteger();
    Consumer<String> onceCounted =
        sql -> {
          if (sql.contains("COUNT(*)") && counts.incrementAndGet() == 2) {
            database.execute("DELETE FROM t WHERE id < 4");
          }
        };
    try (Connection connection = database.connect()) {
      connection.setAutoCommit(false);
      Reconciler reconciler =
          Reconciler.between(Validator.on(connection), Validator.on(connection));

      assertThat(logging(onceCounted, () -> reconciler.reconcile(shrinking)).results())
          .map(ExpectationResult::status)
          .containsExactly(Status.PASSED, Status.FAILED);
    }
  }

  /** The target repeats a key, and later has a changed row: it never equals the source. */
  @Test
  void withoutASnapshotAJoinAndACountDoNotAddUpToAPass() throws SQLException {
    TestDatabase database = DATABASES.source(Engine.POSTGRES);
    TwoDatabases.fill(database, "id int, a int", List.of("1, 0", "1, 0"));
    Reconciliation moving =
        Reconciliation.of(query("SELECT 1 AS id, 0 AS a"), table("t")).expect(sameRowsBy("id"));
    Consumer<String> onceJoined =
        sql -> {
          if (sql.contains("FULL JOIN")) {
            database.execute("DELETE FROM t; INSERT INTO t VALUES (1, 9)");
          }
        };

    try (Connection connection = database.connect()) {
      connection.setAutoCommit(false);
      connection.setSavepoint();
      ValidationReport report =
          logging(onceJoined, () -> Reconciler.on(Validator.on(connection)).reconcile(moving));

      assertThat(report.results().get(0).message()).endsWith("2 with a repeated key");
    }
  }

  @Test
  void withoutSamplesAJoinSelectsNoValue() {
    TestDatabase database = DATABASES.source(Engine.POSTGRES);
    TwoDatabases.fill(database, "id int, name text", List.of("1, 'a'"));
    Reconciliation changed =
        Reconciliation.of(query("SELECT 1 AS id, 'b' AS name"), table("t"))
            .expect(sameRowsBy("id"));
    Reconciler reconciler = Reconciler.on(Validator.on(database.dataSource()).withSamples(0));
    List<String> sent = new ArrayList<>();

    ValidationReport report = logging(sent::add, () -> reconciler.reconcile(changed));

    assertThat(report.results().get(0).message()).endsWith("1 changed");
    assertThat(sent)
        .filteredOn(sql -> sql.contains("FULL JOIN"))
        .singleElement()
        .asString()
        .contains("\"item3\"")
        .doesNotContain("\"item4\"");
  }

  @Test
  void aMarginTakesNumbersOfAnyLength() {
    Reconciliation huge =
        Reconciliation.of(
                query("SELECT 1 AS id, 1e70000 AS a"), query("SELECT 1 AS id, 1e70000 + 1 AS a"))
            .expect(
                sameRowsBy(List.of("id"), margin("a", 1)),
                sameRowsBy(List.of("id"), margin("a", 0.5)));

    assertThat(DATABASES.within(Engine.POSTGRES).reconcile(huge).results())
        .map(ExpectationResult::message)
        .containsExactly("no differing rows", "1 row (100%): 1 changed");
  }

  @Test
  void valuesWithinAMarginDoNotHideADifferenceThatMoves() throws SQLException {
    TestDatabase database = DATABASES.source(Engine.H2);
    TwoDatabases.fill(database, "id int, a int", List.of("1, 0", "2, 9", "3, 1"));
    Reconciliation moving =
        Reconciliation.of(query("SELECT id, 0 AS a FROM t"), table("t"))
            .expect(sameRowsBy(List.of("id"), margin("a", 1)));
    Consumer<String> onceNarrowed =
        sql -> {
          if (sql.contains("key_hash")) {
            database.execute("UPDATE t SET a = 9 - a WHERE id = 1 AND a = 0 OR id = 2 AND a = 9");
          }
        };

    try (Connection connection = database.connect()) {
      connection.setAutoCommit(false);
      ValidationReport report =
          logging(onceNarrowed, () -> Reconciler.on(Validator.on(connection)).reconcile(moving));

      assertThat(report.results().get(0).message()).startsWith("the rows changed");
    }
  }

  @Test
  void twoEmptySidesAreAWarningUnlessAllowed() {
    TwoDatabases.fill(DATABASES.source(Engine.H2), "id int", List.of());
    Reconciler reconciler = Reconciler.on(Validator.on(DATABASES.source(Engine.H2).dataSource()));
    Reconciliation allowed = Reconciliation.of(table("t").mayBeEmpty(), table("t"));

    assertThat(reconciler.reconcile(SAME_NAME.expect(sameRowsBy("id"))).outcome())
        .isEqualTo(Outcome.WARN);
    assertThat(reconciler.reconcile(allowed.expect(sameChecksum())).outcome())
        .isEqualTo(Outcome.PASS);
  }

  @Test
  void refusesChecksThatItWouldNotRun() {
    assertThatThrownBy(() -> SAME_NAME.expect(column("id").notNull()))
        .hasMessage(
            "id not null checks one table; a reconciliation takes the checks of Comparisons");
    assertThatThrownBy(() -> SAME_NAME.expect(sameRowsBy("id").per("day")))
        .hasMessage(
            "same rows by id per day takes no condition or segment; narrow both sides with where()");
    assertThatThrownBy(
            () -> Reconciliation.of(table("t").expect(column("a").notNull()), table("u")))
        .hasMessage("t has checks, which a reconciliation does not run; pass withoutChecks()");
  }

  private static List<String> messages(
      Engine engine, String columns, String source, String target, Reconciliation reconciliation) {
    TwoDatabases.fill(DATABASES.source(engine), columns, List.of(source.split("\\|")));
    TwoDatabases.fill(DATABASES.target(engine), columns, List.of(target.split("\\|")));
    return messages(engine, reconciliation);
  }

  private static List<String> messages(Engine engine, Reconciliation reconciliation) {
    return DATABASES.between(engine, engine).reconcile(reconciliation).results().stream()
        .map(result -> result.status() + " " + result.message())
        .toList();
  }

  private static <T> T logging(Consumer<String> lines, Supplier<T> work) {
    Logger logger = Logger.getLogger("dev.assay.sql");
    Handler handler =
        new Handler() {
          @Override
          public void publish(LogRecord line) {
            lines.accept(line.getMessage());
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        };
    logger.setLevel(Level.ALL);
    logger.addHandler(handler);
    try {
      return work.get();
    } finally {
      logger.removeHandler(handler);
      logger.setLevel(null);
    }
  }
}
