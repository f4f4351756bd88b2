package dev.assay.integration.runs;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.assay.ExpectationResult;
import dev.assay.Progress;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.Database;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** When a run starts again, and what it then forgets. */
class NewSnapshotTest {
  private static final String IMPATIENT = "SET lock_timeout = '2s'";

  private final AtomicInteger scans = new AtomicInteger();

  @Test
  void afterAReloadTablesAreLookedUpAgain() {
    try (TestDatabase database = Engine.POSTGRES.create()) {
      database.execute("CREATE TABLE t AS SELECT 1 AS v");
      String reload =
          "TRUNCATE t; ALTER TABLE t ADD w int; INSERT INTO t VALUES (1, 1); CREATE TABLE p AS SELECT 1 AS id";
      Suite suite =
          table("t").expect(column("v").notNull().references("p", "id"), column("w").notNull());

      assertThat(changingOnce(database, reload).validate(suite).failures()).isEmpty();
    }
  }

  @Test
  void soTheyAreAfterAnEmptyScanWhereAReloadCannotBeSeen() {
    try (TestDatabase database = Engine.REDSHIFT.create()) {
      database.execute("CREATE TABLE t (v int)");
      Suite suite = table("t").expect(column("v").notNull().references("p", "id"));

      assertThat(changingOnce(database, "CREATE TABLE p (id int)").validate(suite).failures())
          .isEmpty();
    }
  }

  @Test
  void elsewhereAnEmptyTableIsReadOnce() {
    try (TestDatabase database = Engine.H2.create()) {
      database.execute("CREATE TABLE t (v int)");

      Validator.on(database.dataSource())
          .withListener(progress -> scans.incrementAndGet())
          .validate(table("t").expect(column("v").notNull()))
          .throwIfFailed();

      assertThat(scans).hasValue(1);
    }
  }

  @Test
  void aTableThatIsReloadedUnderThreeSnapshotsIsAnError() {
    try (TestDatabase database = Engine.POSTGRES.create()) {
      database.execute("CREATE TABLE t AS SELECT 1 AS v", "CREATE TABLE p AS TABLE t");
      Consumer<Progress> reload =
          progress -> {
            scans.incrementAndGet();
            database.execute(IMPATIENT, "TRUNCATE p; INSERT INTO p VALUES (1)");
          };
      Suite suite = table("t").expect(everyRow("v NOT IN (TABLE p)"));

      assertThat(Validator.on(database.dataSource()).withListener(reload).validate(suite).results())
          .map(ExpectationResult::message)
          .containsExactly(
              "a table was truncated, replaced or altered after the transaction began, which hides its rows; run again in a new transaction");
      assertThat(scans).hasValue(3);
    }
  }

  @Test
  void whatFailedOnHiddenRowsIsTriedAgain() {
    try (TestDatabase database = Engine.POSTGRES.create()) {
      database.execute("CREATE TABLE t AS SELECT 1 AS v");
      Function<Database, Boolean> divides =
          snapshot -> {
            Rows rows = snapshot.rows(table("t"));
            if (scans.incrementAndGet() == 1) {
              database.execute(IMPATIENT, "TRUNCATE t; INSERT INTO t VALUES (1)");
            }
            Pause.pastYouth();
            snapshot.query(rows.select(List.of(Expr.template("COUNT(*)"))));
            Select inverse = rows.select(List.of(Expr.template("1 / COUNT(*)")));
            return catchThrowable(() -> snapshot.query(inverse)) == null;
          };

      assertThat(Validator.on(database.dataSource()).inspect(ZoneOffset.UTC, divides)).isTrue();
      assertThat(scans).hasValue(2);
    }
  }

  @Test
  void aTableThatWasKnownIsNotOnceTheRunIsOver() {
    try (TestDatabase database = Engine.H2.create()) {
      database.execute("CREATE TABLE t (v int)");
      Function<Database, Database> escape =
          snapshot -> {
            assertThat(snapshot.rows(table("t")).column("v").name()).isEqualTo("v");
            return snapshot;
          };
      Database escaped = Validator.on(database.dataSource()).inspect(ZoneOffset.UTC, escape);

      assertThatThrownBy(() -> escaped.rows(table("t"))).hasMessage("the run is over");
    }
  }

  private Validator changingOnce(TestDatabase database, String change) {
    return Validator.on(database.dataSource())
        .withListener(
            progress -> {
              if (scans.incrementAndGet() == 1) {
                database.execute(IMPATIENT, change);
              }
            });
  }
}
