package dev.assay.pipeline;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Severity;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.pipeline.history.CheckRun;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.LoadRecord;
import dev.assay.pipeline.history.Subject;
import dev.assay.pipeline.history.Transition;
import dev.assay.pipeline.history.Trend;
import dev.assay.pipeline.history.Violation;
import dev.assay.pipeline.history.Violations;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class HistoryTest {
  private static final Instant NOON = Instant.parse("2026-03-29T12:00:00Z");
  private static final Clock CLOCK = Clock.fixed(NOON, ZoneOffset.UTC);

  @OnEveryEngine
  void aRejectedLoadIsRecorded(Engine engine) {
    try (TestDatabase db = Users.on(engine)) {
      History history = Users.history(db);
      Load load =
          Users.LOAD
              .sourcedFrom("crm")
              .expectingRows(2)
              .recordingIn(history)
              .withClock(CLOCK)
              .mergeByRows("id");

      String rejected = Users.rejection(load.expecting(column("name").in("Eddy")), db).runId();
      assertThat(Users.in(db)).isEqualTo(Users.BEFORE);
      String published =
          load.expecting(column("name").in("Eddy").asWarning()).run(db.dataSource()).runId();

      assertThat(history.violations().ofRun(rejected).list(10))
          .containsExactly(
              new Violation(
                  rejected + "-1-1",
                  rejected,
                  "crm",
                  "users",
                  Optional.of("7"),
                  "name",
                  column("name").in("Eddy").check().id(),
                  "name in (Eddy): 1 row (50%)",
                  NOON,
                  published,
                  NOON,
                  Severity.WARNING,
                  Optional.empty(),
                  Optional.empty()));
      assertThat(history.violations().count()).isOne();
      assertThat(history.loads("users", 10))
          .map(
              LoadRecord::ending,
              LoadRecord::rowsExpected,
              LoadRecord::rowsStaged,
              LoadRecord::rowsPublished)
          .containsExactly(
              tuple(LoadRecord.Ending.REJECTED, OptionalLong.of(2), OptionalLong.of(2), 0L),
              tuple(LoadRecord.Ending.PUBLISHED, OptionalLong.of(2), OptionalLong.of(2), 2L));
      assertThat(history.checks("users", 1))
          .map(CheckRun::runId, CheckRun::checkedAt, CheckRun::subject, CheckRun::metric)
          .containsExactly(tuple(published, NOON, Subject.STAGED, Optional.of(BigDecimal.ONE)));
      for (String table : List.of("validation_errors", "data_quality_logs", "data_quality_loads")) {
        assertThat(Users.lines(db, "SELECT * FROM " + table).toString()).doesNotContain("Gus");
      }
    }
  }

  @OnEveryEngine
  void aFailedLoadIsRecorded(Engine engine) {
    try (TestDatabase db = Users.on(engine)) {
      History history = Users.history(db);
      Load load =
          Users.LOAD.from(
              (connection, table) -> {
                try {
                  Users.execute(connection, "INSERT INTO " + table + " (id) VALUES ('Gus')");
                } catch (SQLException quotesGus) {
                  throw new IllegalStateException(quotesGus);
                }
              });

      assertThat(
              Users.trace(
                  catchThrowable(() -> load.recordingIn(history).append().run(db.dataSource()))))
          .doesNotContain("Gus");
      assertThat(history.loads("users", 10))
          .map(LoadRecord::ending)
          .containsExactly(LoadRecord.Ending.FAILED);
    }
  }

  @OnEveryEngine
  void aReaderValidatesAndAWriterRecordsUpToTheCap(Engine engine) {
    try (TestDatabase db = Users.on(engine)) {
      History history = Users.history(db).withViolationCap(2);
      Validator reader = Validator.on(db.asNewUser("SELECT ON users").dataSource());
      Check few = column("id").atMost(1).tolerating(rows(5));
      Suite suite =
          table("users")
              .identifiedBy("id")
              .expect(few, column("id").atMost(1), column("city").max().equalTo("x"));

      String runId = history.validate(reader, suite).runId();

      assertThat(history.tables()).containsExactly("users");
      assertThat(history.checks("users", 1))
          .map(CheckRun::rowsInScope, CheckRun::runOutcome)
          .containsOnly(tuple(OptionalLong.of(6), Outcome.FAIL));
      assertThat(history.trend("users", few, 5))
          .map(
              CheckRun::variant,
              CheckRun::status,
              CheckRun::failingRows,
              CheckRun::violationsCapped)
          .containsExactly(
              tuple(1, Status.PASSED, OptionalLong.of(5), true),
              tuple(2, Status.FAILED, OptionalLong.of(5), true));
      assertThat(history.checks("users", 5).toString()).doesNotContain("Rome");
      Violations ofCheck = history.violations().ofTable("users").withCode(few.id());
      assertThat(ofCheck.list(10))
          .hasSize(2)
          .allMatch(each -> each.message().endsWith("; capped at 2 violations"));

      assertThat(ofCheck.resolve("o'neil", "fixed \\ upstream")).isEqualTo(2);
      assertThat(history.violations().ofRun(runId).open().count()).isOne();
      Violation.Resolution resolution = ofCheck.list(1).get(0).resolution().orElseThrow();
      assertThat(resolution)
          .isEqualTo(
              new Violation.Resolution("o'neil", resolution.at(), "fixed \\ upstream", false));
      assertThat(Duration.between(resolution.at(), Instant.now()).abs())
          .isLessThan(Duration.ofMinutes(10));
    }
  }

  @OnEveryEngine
  void acceptedViolationsLetOnlyNewOnesFail(Engine engine) {
    try (TestDatabase db = Users.on(engine)) {
      db.execute("INSERT INTO users (id) VALUES (1)", "ALTER TABLE users ADD alias int DEFAULT 1");
      History history = Users.history(db);
      Suite suite = table("users").identifiedBy("id").expect(column("id").unique());
      Supplier<ExpectationResult> run =
          () -> history.validate(Validator.on(db.dataSource()), suite).report().results().get(0);

      assertThat(run.get().status()).isEqualTo(Status.FAILED);
      assertThat(history.violations().accept("ann", "legacy")).isEqualTo(2);
      assertThat(run.get())
          .extracting(ExpectationResult::status, ExpectationResult::message)
          .containsExactly(Status.PASSED, "no new failing rows; 2 rows accepted");
      assertThat(
              history
                  .validate(Validator.on(db.dataSource()), suite.identifiedBy("alias"))
                  .report()
                  .passed())
          .isFalse();
      Users.LOAD
          .expectingOfTarget(suite)
          .recordingIn(history)
          .mergeByColumns("id")
          .run(db.dataSource());

      db.execute("INSERT INTO staging (id) VALUES (1), (1)");
      assertThat(
              Users.rejection(
                  Users.LOAD.expecting(suite).recordingIn(history).mergeByColumns("id"), db))
          .hasMessageContaining("NULL or repeated");

      db.execute("INSERT INTO users (id) VALUES (1)");
      assertThat(run.get())
          .extracting(ExpectationResult::status, ExpectationResult::message)
          .containsExactly(Status.FAILED, "1 new row; 2 rows accepted");
      assertThat(history.violations().reopen()).isEqualTo(2);
      assertThat(run.get().failingRows()).hasValue(3);
    }
  }

  @OnEveryEngine
  void keysAreUnambiguousCutToFitAndNeverSensitive(Engine engine) {
    try (TestDatabase db = engine.create()) {
      String emoji = "\uD83D\uDE00";
      db.execute(
          "CREATE TABLE t (a varchar(5000), b varchar(9), ok boolean)",
          "INSERT INTO t VALUES ('x|y', 'z', FALSE), ('x', 'y|z', FALSE), ('x"
              + emoji.repeat(1000)
              + "', '', FALSE)");
      History history = Users.history(db);
      Validator validator = Validator.on(db.dataSource());
      Suite suite = table("t").identifiedBy("a", "b", "ok").expect(column("ok").in(true));

      String open = history.validate(validator, suite).runId();
      String masked = history.validate(validator, suite.sensitive("b")).runId();

      assertThat(history.violations().ofRun(open).list(9))
          .map(each -> each.rowKey().orElseThrow())
          .containsExactlyInAnyOrder("x\\|y|z|false", "x|y\\|z|false", "x" + emoji.repeat(255));
      assertThat(history.violations().ofRun(masked).list(9))
          .hasSize(3)
          .allMatch(each -> each.rowKey().isEmpty());
      history.violations().resolve("ann", "x" + emoji.repeat(2000));
      assertThat(Users.lines(db, "SELECT DISTINCT note FROM validation_errors"))
          .containsExactly("x" + emoji.repeat(1023));
    }
  }

  @OnEveryEngine
  void aTrendWaitsForHistoryAndIgnoresRejectedLoads(Engine engine) {
    try (TestDatabase db = Users.on(engine)) {
      Check steady = Trend.of(rowCount()).withinPercentOfLastRun(50);
      Load load = Users.LOAD.expecting(steady).recordingIn(Users.history(db)).mergeByRows("id");

      assertThat(load.run(db.dataSource()).stagingReport().orElseThrow().results())
          .map(ExpectationResult::status, ExpectationResult::message)
          .containsExactly(
              tuple(
                  Status.NOT_EVALUATED,
                  "row count is 2; history has 0 of the 1 run that this check needs"));
      db.execute("INSERT INTO staging (id) VALUES (8), (9)");
      for (int again = 0; again < 2; again++) {
        assertThat(Users.rejection(load, db))
            .hasMessageContaining("row count is 4; expected 1 to 3");
      }
      db.execute("DELETE FROM staging WHERE id = 9");
      assertThat(load.run(db.dataSource()).stagingReport().orElseThrow().outcome())
          .isEqualTo(Outcome.PASS);
      assertThat(Validator.on(db.dataSource()).validate(table("users").expect(steady)).outcome())
          .isEqualTo(Outcome.ERROR);
    }
  }

  @Test
  void theUsualRangeIsThreeDeviationsAroundTheMean() {
    try (TestDatabase db = Engine.H2.create()) {
      db.execute("CREATE TABLE t (v int)", "INSERT INTO t VALUES (0)");
      History history = Users.history(db);
      Suite suite = table("t").expect(Trend.of(column("v").sum()).withinUsualRange(3));
      List<ExpectationResult> results = new ArrayList<>();
      for (int sum : List.of(90, 100, 110, 131, 120)) {
        db.execute("UPDATE t SET v = " + sum);
        results.addAll(
            history
                .validate(Validator.on(db.dataSource()).withClock(CLOCK), suite)
                .report()
                .results());
      }

      assertThat(results)
          .map(ExpectationResult::status)
          .containsExactly(
              Status.NOT_EVALUATED,
              Status.NOT_EVALUATED,
              Status.NOT_EVALUATED,
              Status.FAILED,
              Status.PASSED);
      assertThat(results.get(3).message()).endsWith("is 131; expected 70 to 130");
    }
  }

  @OnEveryEngine
  void eachTransitionIsAnnouncedOnce(Engine engine) {
    try (TestDatabase db = Users.on(engine)) {
      List<Transition> heard = new ArrayList<>();
      History history = Users.history(db).notifying(heard::addAll);
      for (String city : List.of("'x'", "NULL", "NULL", "'y'", "'z'")) {
        db.execute("UPDATE users SET city = " + city + " WHERE id = 1");
        history.record(
            Validator.on(db.dataSource())
                .validate(table("users").expect(column("city").notNull())));
      }

      assertThat(heard)
          .map(Transition::toString)
          .containsExactly(
              "FAILED users: city not null: 1 row (16.7%)",
              "RECOVERED users: city not null: no failing rows");
    }
  }

  @OnEveryEngine
  void aListenerThatFailedIsToldAgainAndTheOthersAreNot(Engine engine) {
    try (TestDatabase db = Users.on(engine)) {
      AtomicBoolean down = new AtomicBoolean();
      List<Transition> late = new ArrayList<>();
      List<Transition> prompt = new ArrayList<>();
      History history =
          Users.history(db)
              .notifying(
                  transitions -> {
                    if (down.get()) {
                      throw new IllegalStateException();
                    }
                    late.addAll(transitions);
                  })
              .notifying(prompt::addAll);

      for (String city : List.of("NULL", "'x'")) {
        db.execute("UPDATE users SET city = " + city);
        for (int run = 0; run < 3; run++) {
          down.set(run == 0);
          history.validate(
              Validator.on(db.dataSource()), table("users").expect(column("city").notNull()));
        }
      }

      assertThat(late).map(Transition::isRecovery).containsExactly(false, true);
      assertThat(prompt).map(Transition::isRecovery).containsExactly(false, true);
    }
  }

  @OnEveryEngine
  void violationsOutliveAFailedStatement(Engine engine) {
    try (TestDatabase db = Users.on(engine)) {
      db.execute(
          "ALTER TABLE users ALTER COLUMN city SET NOT NULL",
          "UPDATE staging SET city = NULL WHERE id = 7");
      History history = Users.history(db);

      assertThatThrownBy(
              () ->
                  Users.LOAD
                      .expecting(column("city").notNull().asWarning())
                      .recordingIn(history)
                      .mergeByRows("id")
                      .run(db.dataSource()))
          .hasMessageContaining("NOT NULL");

      assertThat(history.violations().list(9))
          .map(Violation::rowKey)
          .containsExactly(Optional.of("7"));
      assertThat(Users.in(db)).isEqualTo(Users.BEFORE);
    }
  }

  @OnEveryEngine
  void tablesAreMadeOnRequestAndCarryTheirFormat(Engine engine) {
    try (TestDatabase db = Users.on(engine)) {
      db.execute("CREATE SCHEMA quality");
      History history = History.on(db.dataSource()).inSchema("quality");
      assertThatThrownBy(() -> Users.LOAD.recordingIn(history).append().run(db.dataSource()))
          .hasMessage(
              "load into users failed: this database has no history tables in quality; call createTables(), or run the statements of ddl()");

      db.execute(history.ddl().toArray(String[]::new));
      history.createTables();
      assertThat(history.tables()).isEmpty();

      db.execute("UPDATE quality.data_quality_format SET format_version = 3");
      assertThatThrownBy(history::tables)
          .hasMessage("the history tables have format 3, and this release of Assay knows format 2");
    }
  }
}
