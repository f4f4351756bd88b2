package dev.assay.integration.redshift;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.pipeline.Load;
import dev.assay.pipeline.LoadRejectedException;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.Transition;
import dev.assay.pipeline.history.Trend;
import dev.assay.redshift.DeclaredKeys;
import dev.assay.redshift.RedshiftDialect;
import dev.assay.support.OnStandIn;
import dev.assay.support.ScratchSchema;
import dev.assay.testkit.DialectContract;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The dialect contract and the traps that only Redshift has, in a scratch schema. */
abstract class ClusterContract extends DialectContract {
  private ScratchSchema schema;

  abstract ScratchSchema createSchema();

  /** Called between declaring keys and breaking them. */
  void afterDeclaringKeys() {}

  @BeforeAll
  void create() {
    schema = createSchema();
  }

  @AfterAll
  void drop() {
    if (schema != null) {
      schema.close();
    }
  }

  @Override
  protected DataSource emptySchema() {
    return schema.dataSource();
  }

  @Override
  protected boolean hasType(String standardName) {
    return !standardName.equals("uuid");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void findsDuplicatesAndOrphansUnderDeclaredKeys(boolean strict) {
    schema.execute(
        "CREATE TABLE parents (id int NOT NULL PRIMARY KEY)",
        """
        CREATE TABLE children (id int NOT NULL PRIMARY KEY, code varchar(8) NOT NULL UNIQUE,
          parent int NOT NULL REFERENCES parents (id))""");
    try {
      afterDeclaringKeys();
      schema.execute(
          "INSERT INTO parents VALUES (1), (1), (2)",
          "INSERT INTO children VALUES (1, 'a', 1), (1, 'a', 1), (1, 'b', 2), (2, 'c', 9)",
          "ANALYZE parents",
          "ANALYZE children");
      RedshiftDialect dialect = new RedshiftDialect();
      Validator validator =
          Validator.on(emptySchema()).withDialect(strict ? dialect.withStrictKeys() : dialect);

      assertThat(OnStandIn.answers(validator, DeclaredKeys.of(validator, "children")))
          .containsExactly("FAILED 3", "FAILED 2", "FAILED 1");
      Suite others =
          table("children")
              .expect(
                  column("id").distinctCount().equalTo(4),
                  column("code").unique().per("id"),
                  rowCount().atMost(1).per("id"));
      assertThat(validator.validate(others).results())
          .map(ExpectationResult::status)
          .containsOnly(Status.FAILED);
    } finally {
      schema.execute("DROP TABLE children", "DROP TABLE parents");
    }
  }

  @Test
  void aQueryGroupAndATimeoutAreAcceptedAndUndone() throws SQLException {
    try (Connection connection = emptySchema().getConnection()) {
      connection.setAutoCommit(false);
      OnStandIn.ask(connection, "CREATE TEMP TABLE stage AS SELECT 1 AS n");
      String before = OnStandIn.ask(connection, "SHOW query_group");
      Validator validator =
          Validator.on(connection)
              .withDialect(new RedshiftDialect().withQueryGroup("assay"))
              .withTimeout(Duration.ofMinutes(5));

      assertThat(OnStandIn.answers(validator, table("stage").expect(column("n").in(2))))
          .containsExactly("FAILED 1");
      assertThat(OnStandIn.ask(connection, "SHOW query_group")).isEqualTo(before);
    }
  }

  @Test
  void aHistoryFollowsARetryARepairAndANewColumn() {
    schema.execute(
        "CREATE TABLE people (id int, city varchar(8))",
        "CREATE TABLE arrivals (id int, city varchar(8))",
        "INSERT INTO arrivals VALUES (1, 'Oslo'), (2, NULL)");
    List<Transition> heard = new ArrayList<>();
    History history = History.on(emptySchema()).notifying(heard::addAll);
    history.createTables();
    Check steady = Trend.of(rowCount()).withinPercentOfLastRun(50);
    Load load =
        Load.into("people")
            .from("arrivals")
            .expecting(column("city").notNull(), steady)
            .quarantiningIn("held", rows(1))
            .recordingIn(history)
            .mergeByRows("id");

    load.run(emptySchema());
    schema.execute(
        "ALTER TABLE people ADD COLUMN age int",
        "DROP TABLE arrivals",
        "CREATE TABLE arrivals (id int, city varchar(40), age int)",
        "INSERT INTO arrivals VALUES (1, 'Oslo', 30), (2, NULL, 40)");
    load.run(emptySchema());
    assertThat(history.violations().open().count()).isOne();

    schema.execute(
        "UPDATE arrivals SET city = 'Rome'",
        "INSERT INTO arrivals SELECT id + 2, city, age FROM arrivals");
    assertThatThrownBy(() -> load.run(emptySchema())).isInstanceOf(LoadRejectedException.class);
    history.acceptLevel("people", steady, "data team");
    assertThat(load.run(emptySchema()).published()).isEqualTo(4);
    assertThat(history.violations().open().count()).isZero();
    assertThat(heard)
        .map(Transition::kind)
        .contains(Transition.Kind.QUARANTINED, Transition.Kind.REJECTED)
        .endsWith(Transition.Kind.RECOVERED);
  }

  @Test
  void aLoadThatWaitsForItsLockTimesOut() throws SQLException {
    schema.execute("CREATE TABLE busy (id int)", "CREATE TABLE waiting AS SELECT 1 AS id");
    try (Connection writer = emptySchema().getConnection()) {
      writer.setAutoCommit(false);
      OnStandIn.ask(writer, "INSERT INTO busy VALUES (2)");
      Load load =
          Load.into("busy").from("waiting").withTimeout(Duration.ofSeconds(3)).mergeByRows("id");

      assertThatThrownBy(() -> load.run(emptySchema()))
          .hasMessage("load into busy failed: it timed out after 3s");
      writer.rollback();
    }
  }
}
