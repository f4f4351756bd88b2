package dev.assay.integration.redshift;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;
import static dev.assay.reconcile.Comparisons.margin;
import static dev.assay.reconcile.Comparisons.sameRowsBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.contracts.Contract;
import dev.assay.doctor.Diagnosis;
import dev.assay.doctor.Doctor;
import dev.assay.explain.Explainer;
import dev.assay.files.DataFile;
import dev.assay.monitor.Drift;
import dev.assay.monitor.Usual;
import dev.assay.pipeline.Load;
import dev.assay.pipeline.LoadRejectedException;
import dev.assay.pipeline.LoadResult;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.SinceLastRun;
import dev.assay.pipeline.history.Transition;
import dev.assay.pipeline.history.Trend;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Histogram;
import dev.assay.profile.Profiler;
import dev.assay.profile.ScanEstimate;
import dev.assay.profile.TableBrowser;
import dev.assay.reconcile.Reconciler;
import dev.assay.reconcile.Reconciliation;
import dev.assay.redshift.RedshiftDialect;
import dev.assay.redshift.S3Copy;
import dev.assay.redshift.TableHealth;
import dev.assay.report.FailingRowsCsv;
import dev.assay.sql.TableName;
import dev.assay.studio.Studio;
import dev.assay.studio.StudioServer;
import dev.assay.support.OnStandIn;
import dev.assay.support.ScratchSchema;
import dev.assay.support.StudioClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What a user does with a cluster besides running checks, in a scratch schema. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class AddOnsContract {
  ScratchSchema schema;

  abstract ScratchSchema createSchema();

  /** The name of an external table that has rows. */
  abstract Optional<String> externalTable();

  /** A CSV file in S3 that has these lines. */
  abstract Optional<S3Copy> csvOf(List<String> lines);

  @BeforeAll
  void create() {
    schema = createSchema();
    schema.execute(
        "CREATE TABLE cities (id int NOT NULL PRIMARY KEY, name varchar(8))",
        "INSERT INTO cities VALUES (1, 'Oslo'), (2, NULL), (3, 'Rome')",
        "CREATE VIEW named AS SELECT * FROM cities WHERE name IS NOT NULL",
        "ANALYZE cities");
  }

  @AfterAll
  void drop() {
    if (schema != null) {
      schema.close();
    }
  }

  @Test
  void aUserWithOnlySelectRunsTheDoctorAndChecks() {
    Validator reader = Validator.on(schema.asReader());
    String cities = schema.name() + ".cities";
    String view = schema.name() + ".named";

    Diagnosis diagnosis = Doctor.examine(reader.withTimeout(Duration.ofMinutes(5)), cities, view);

    assertThat(diagnosis.isHealthy()).as(diagnosis.toString()).isTrue();
    assertThat(
            OnStandIn.answers(
                reader,
                table(cities)
                    .expect(
                        column("name").notNull(), column("id").unique().references(view, "id"))))
        .containsExactly("FAILED 1", "PASSED 0", "FAILED 1");
  }

  @Test
  void failingRowsAreWrittenAsCsv(@TempDir Path folder) throws IOException {
    Suite cities = table(schema.name() + ".cities").expect(column("name").notNull());
    Path file = folder.resolve("rows.csv");

    FailingRowsCsv.of(cities, "name not null").writeTo(file, Validator.on(schema.asReader()));

    assertThat(Files.readAllLines(file)).containsExactly("\"id\",\"name\"", "2,");
  }

  @Test
  void theStudioEstimatesBeforeItRuns(@TempDir Path folder) {
    Suite cities = table(schema.name() + ".cities").expect(column("name").notNull());
    Map<String, Object> draft = StudioClient.draft("cities.yaml", Contract.of(cities).text());

    try (StudioServer studio =
        Studio.on(Validator.on(schema.asReader())).withFolder(folder).start()) {
      StudioClient page = new StudioClient(studio.address());

      assertThat(page.call("tables", Map.of()).findValuesAsText("table")).contains(cities.name());
      assertThat(page.call("run", Map.of("draft", draft)).get("estimate").get(0).asText())
          .isEqualTo(cities.name() + " has about 3 rows.");
      assertThat(
              page.call("run", Map.of("draft", draft, "isAsked", true))
                  .findValuesAsText("failingRows"))
          .containsExactly("1");
    }
  }

  @Test
  void aSampleShowsTheDeclaredKey() {
    Suite cities = table(schema.name() + ".cities").expect(column("name").notNull());

    assertThat(Validator.on(schema.asReader()).validate(cities).result("name not null").samples())
        .map(Object::toString)
        .containsExactly("id=2  name=NULL");
  }

  @Test
  void aFailedCheckIsExplained() {
    List<String> rows = new ArrayList<>(Collections.nCopies(30, "('web', 7, '2026-01-01')"));
    rows.addAll(Collections.nCopies(20, "('app', -5, '2026-01-01')"));
    schema.execute(
        "CREATE TABLE explained (shop varchar(8), total int, placed timestamp)",
        "INSERT INTO explained VALUES " + String.join(", ", rows));
    Suite suite = table("explained").expect(column("total").atLeast(0));

    assertThat(Explainer.using(owner()).explain(suite, owner().validate(suite)).toString())
        .contains("likely cause: shop = 'app' (20 of 20 bad rows, and 0 of 30 good ones)");
  }

  @Test
  void tableHealthIsRead() {
    Suite health =
        table("cities")
            .expect(
                TableHealth.estimatedRows().equalTo(3),
                TableHealth.unsortedPercent().greaterThan(100));

    assertThat(owner().validate(health).results())
        .map(ExpectationResult::status)
        .containsExactly(Status.PASSED, Status.FAILED);
  }

  @Test
  void aLocalFileIsLoadedWithItsBadRowHeldBack(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.csv"),
            "id,name,paid,placed\n1,Oslo,yes,2026-01-02 10:00\n2,Tromsø,no,\n");
    schema.execute(
        "CREATE TABLE of_file (id int, name varchar(6), paid boolean, placed timestamp)");

    LoadResult result =
        Load.into("of_file")
            .from(DataFile.of(file))
            .quarantiningIn("too_long", rows(1))
            .append()
            .run(schema.dataSource());

    assertThat(result).hasToString("2 staged: 1 inserted, 0 updated, 1 held back; 0 deleted");
    assertThat(
            OnStandIn.answers(
                owner(),
                table("of_file").expect(column("paid").in(false), column("placed").notNull())))
        .containsExactly("FAILED 1", "PASSED 0");
  }

  @Test
  void aMissingDayIsNotUsual() {
    String days =
        LocalDate.of(2026, 2, 1)
            .datesUntil(LocalDate.of(2026, 3, 2))
            .map(day -> "('" + day + " 10:30:00+00')")
            .collect(Collectors.joining(", "));
    schema.execute(
        "CREATE TABLE daily (created_at timestamptz)", "INSERT INTO daily VALUES " + days);
    Usual rows = Usual.of(rowCount());
    Suite daily =
        table("daily")
            .expect(
                rows.delayedBy(Duration.ofDays(1)).perDay("created_at"),
                rows.perDay("created_at"),
                rows.delayedBy(Duration.ofDays(2)).perHour("created_at"),
                rows.perHour("created_at"));
    Clock clock = Clock.fixed(Instant.parse("2026-03-03T11:00:00Z"), ZoneOffset.UTC);

    assertThat(owner().withClock(clock).validate(daily).results())
        .map(ExpectationResult::status)
        .containsExactly(Status.PASSED, Status.FAILED, Status.PASSED, Status.FAILED);
  }

  @Test
  void aDriftNamesTheValueThatMoved() {
    schema.execute(
        "CREATE TABLE fares (fare int, kind varchar(8))",
        "INSERT INTO fares VALUES "
            + String.join(", ", Collections.nCopies(50, "(5, 'cash'), (9, 'card')")));
    Suite cheap = table("fares").where(column("fare").atMost(5));
    Suite fares =
        table("fares")
            .expect(
                Drift.of("fare").from(cheap).atMost(0.1), Drift.of("kind").from(cheap).atMost(0.1));

    assertThat(owner().validate(fares).results())
        .map(result -> result.samples().get(0).toString())
        .containsExactly("fare=5  % before=100  % now=50", "kind='card'  % before=0  % now=50");
  }

  @Test
  void aTableIsProfiled() {
    assertThat(Profiler.on(owner()).profile(table("cities")).columns())
        .map(ColumnProfile::present)
        .containsExactly(3L, 2L);
  }

  @Test
  void tablesAreBrowsedAndNoneIsCheap() {
    TableName cities = TableName.of(schema.name(), "cities");
    for (Validator validator : List.of(owner(), Validator.on(schema.asReader()))) {
      TableBrowser browser = TableBrowser.on(validator);

      assertThat(browser.tables()).contains(cities, TableName.of(schema.name(), "named"));
      assertThat(browser.estimate(cities)).isEqualTo(new ScanEstimate(OptionalLong.of(3), false));
      externalTable()
          .map(TableName::parse)
          .ifPresent(
              external -> assertThat(TableBrowser.on(owner()).estimate(external).rows()).isEmpty());
    }
  }

  @Test
  void aHistogramIsCounted() {
    Profiler profiler = Profiler.on(owner());

    assertThat(
            profiler
                .histograms(table("cities"), profiler.profile(table("cities")).columns())
                .values())
        .flatMap(Histogram::bins)
        .map(Histogram.Bin::rows)
        .containsExactly(1L, 1L, 1L);
  }

  @Test
  void aChangedAndAMissingRowAreFound() {
    schema.execute(
        "CREATE TABLE copied AS SELECT * FROM named",
        "UPDATE copied SET name = 'Bern' WHERE id = 3");
    Reconciliation same =
        Reconciliation.of(table("cities"), table("copied")).expect(sameRowsBy("id"));

    for (Reconciler reconciler :
        List.of(Reconciler.on(owner()), Reconciler.between(owner(), owner()))) {
      assertThat(reconciler.reconcile(same).results())
          .map(ExpectationResult::failingRows)
          .containsExactly(OptionalLong.of(2));
    }
  }

  @Test
  void aMarginIncludesItsBoundary() {
    schema.execute(
        "CREATE TABLE readings (id int, a double precision, b double precision)",
        "INSERT INTO readings VALUES (1, 1, 1.1), (2, 1, 1.1000000000000003)");
    Reconciliation near =
        Reconciliation.of(table("readings"), table("readings"))
            .comparing("a")
            .pairing("a", "b")
            .expect(sameRowsBy(List.of("id"), margin("a", 0.1)));

    assertThat(Reconciler.on(owner()).reconcile(near).results())
        .map(ExpectationResult::failingRows)
        .containsExactly(OptionalLong.of(1));
  }

  @Test
  void anExternalTableIsCheckedWithTheDefaultTransaction() {
    Optional<String> external = externalTable();
    assumeTrue(external.isPresent(), "no external table was named");
    Validator validator = owner().withDialect(new RedshiftDialect().withAllPartitions());

    Diagnosis diagnosis =
        Doctor.examine(validator.withTimeout(Duration.ofMinutes(5)), external.get());

    assertThat(diagnosis.isHealthy()).as(diagnosis.toString()).isTrue();
    assertThat(
            validator
                .validate(table(external.get()).expect(rowCount().atLeast(1), rowCount().atMost(0)))
                .results())
        .map(ExpectationResult::status)
        .containsExactly(Status.PASSED, Status.FAILED);
  }

  @Test
  void aRowWithAnOpenQuoteIsHeldBackAloneWithItsLine() throws SQLException {
    Optional<S3Copy> files = csvOf(List.of("id,amount", "1,5", "2,\"two", "3,7"));
    assumeTrue(files.isPresent(), "no S3 prefix was named");
    schema.execute("CREATE TABLE amounts (id int, amount int)");

    LoadResult result =
        Load.into("amounts")
            .from(files.get())
            .quarantiningIn("refused", rows(1))
            .append()
            .run(schema.dataSource());

    assertThat(result.published()).isEqualTo(2);
    try (Connection connection = schema.dataSource().getConnection()) {
      assertThat(
              OnStandIn.ask(
                  connection,
                  "SELECT CAST(assay_line AS VARCHAR(9)) || ' ' || assay_reasons FROM refused"))
          .startsWith("3 ");
    }
  }

  @Test
  void aHistoryFollowsARetryARepairAndANewColumn() {
    schema.execute(
        "CREATE TABLE people (id int, city varchar(8))",
        "CREATE TABLE arrivals (id int, city varchar(8))",
        "INSERT INTO arrivals VALUES (1, 'Oslo'), (2, NULL)");
    List<Transition> heard = new ArrayList<>();
    History history = History.on(schema.dataSource()).notifying(heard::addAll);
    history.createTables();
    Check steady = Trend.of(rowCount()).withinPercentOfLastRun(50);
    Load load =
        Load.into("people")
            .from("arrivals")
            .expecting(column("city").notNull(), steady)
            .quarantiningIn("held", rows(1))
            .recordingIn(history)
            .mergeByRows("id");

    load.run(schema.dataSource());
    schema.execute(
        "ALTER TABLE people ADD COLUMN age int",
        "DROP TABLE arrivals",
        "CREATE TABLE arrivals (id int, city varchar(40), age int)",
        "INSERT INTO arrivals VALUES (1, 'Oslo', 30), (2, NULL, 40)");
    load.run(schema.dataSource());
    assertThat(history.violations().ofTable("people").open().count()).isOne();

    schema.execute(
        "UPDATE arrivals SET city = 'Rome'",
        "INSERT INTO arrivals SELECT id + 2, city, age FROM arrivals");
    assertThatThrownBy(() -> load.run(schema.dataSource()))
        .isInstanceOf(LoadRejectedException.class);
    history.acceptLevel("people", steady, "data team");
    assertThat(load.run(schema.dataSource()).published()).isEqualTo(4);
    assertThat(history.violations().ofTable("people").open().count()).isZero();
    assertThat(heard)
        .map(Transition::kind)
        .contains(Transition.Kind.QUARANTINED, Transition.Kind.REJECTED)
        .endsWith(Transition.Kind.RECOVERED);
  }

  @Test
  void anIncrementalRunHoldsNewKeysAgainstOldRows() {
    schema.execute(
        "CREATE TABLE visits (id int, seen timestamptz)",
        "INSERT INTO visits VALUES (1, '2020-01-01'), (2, '2020-01-02'), (3, '2020-01-03')");
    History history = History.on(schema.dataSource()).withoutViolations();
    history.createTables();
    Suite visits = table("visits").expect(column("id").unique());
    SinceLastRun newRows = SinceLastRun.by("seen");
    assertThat(history.validate(owner(), visits, newRows).report().passed()).isTrue();

    schema.execute("INSERT INTO visits VALUES (1, '2020-01-04'), (4, NULL)");
    ExpectationResult unique = history.validate(owner(), visits, newRows).report().results().get(0);

    assertThat(unique.failingRows()).hasValue(1);
    assertThat(unique.checkedRows()).hasValue(4);
    schema.execute("DELETE FROM visits WHERE id = 1 AND seen > '2020-01-02'");
    assertThat(history.validate(owner(), visits, newRows).report().passed()).isTrue();
  }

  @Test
  void aPrunedHistoryKeepsOpenViolationsAndATrendsBaseline() {
    History history = History.on(schema.dataSource());
    history.createTables();
    Suite suite =
        table("cities")
            .identifiedBy("id")
            .expect(column("name").notNull(), Trend.of(rowCount()).withinPercentOfLastRun(10));
    // Older than the other tests' runs, which share these tables.
    Validator past = owner().withClock(Clock.offset(Clock.systemUTC(), Duration.ofDays(-100)));
    history.validate(past, suite);
    history.validate(past, suite);

    assertThat(history.prune(Duration.ofDays(90)).checks()).isEqualTo(3);

    assertThat(history.violations().ofTable("cities").open().resolve("data team", "seen")).isOne();
    assertThat(history.validate(owner(), suite).report().results())
        .map(ExpectationResult::status)
        .containsExactly(Status.FAILED, Status.PASSED);
  }

  @Test
  void aLoadThatWaitsForItsLockTimesOut() throws SQLException {
    schema.execute("CREATE TABLE busy (id int)", "CREATE TABLE waiting AS SELECT 1 AS id");
    try (Connection writer = schema.dataSource().getConnection()) {
      writer.setAutoCommit(false);
      OnStandIn.ask(writer, "INSERT INTO busy VALUES (2)");
      Load load =
          Load.into("busy").from("waiting").withTimeout(Duration.ofSeconds(3)).mergeByRows("id");

      assertThatThrownBy(() -> load.run(schema.dataSource()))
          .hasMessage("load into busy failed: it timed out after 3s");
      writer.rollback();
    }
  }

  private Validator owner() {
    return Validator.on(schema.dataSource());
  }
}
