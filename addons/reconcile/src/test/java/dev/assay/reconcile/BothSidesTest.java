package dev.assay.reconcile;

import static dev.assay.Expectations.query;
import static dev.assay.reconcile.Comparisons.sameRowCount;
import static dev.assay.reconcile.Comparisons.sameRowsBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Cancellation;
import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two sides that are read at the same time. */
class BothSidesTest {
  private static final Suite QUICK = query("SELECT 1 AS id");
  private static final Suite SLOW = query("SELECT 1 AS id FROM pg_sleep(600)");

  private final TestDatabase database = Engine.POSTGRES.create();
  private final Validator validator = Validator.on(database.dataSource());

  @AfterEach
  void drop() {
    database.close();
  }

  @Test
  void eachSideCanWaitForTheOther() {
    database.execute(
        """
        CREATE FUNCTION meet(mine int, other int) RETURNS SETOF int AS $$ BEGIN
          PERFORM pg_advisory_xact_lock(mine);
          WHILE NOT EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory' AND objid = other) LOOP
            PERFORM pg_sleep(0.01);
          END LOOP;
          RETURN NEXT 1;
        END $$ LANGUAGE plpgsql""");
    Validator patient = validator.withTimeout(Duration.ofSeconds(30));

    assertThat(
            count(
                patient,
                query("SELECT meet(4711, 4712)"),
                patient,
                query("SELECT meet(4712, 4711)")))
        .isEqualTo("1 row on each side");
  }

  @Test
  void aTimeoutStopsTheTargetWhileTheSourceWaits() {
    assertThat(count(validator, QUICK, validator.withTimeout(Duration.ofMillis(300)), SLOW))
        .startsWith("in the target: ")
        .contains("timed out");
  }

  @Test
  void anInterruptStopsTheTargetWhileTheSourceWaitsAndIsKept() {
    CompletableFuture<Void> interrupting = onceAsleep(Thread.currentThread()::interrupt);

    String message = count(validator, QUICK, validator, SLOW);

    assertThat(Thread.interrupted()).isTrue();
    interrupting.join();
    assertThat(message).endsWith("the run was cancelled");
    assertThat(sleepers()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theCancellationOfAnIdleSideStopsTheOther(boolean sourceIsIdle) {
    Cancellation cancellation = new Cancellation();
    Validator idle = validator.withCancellation(cancellation);
    Validator busy = validator.withTimeout(Duration.ofSeconds(20));
    CompletableFuture<Void> cancelling = onceAsleep(cancellation::cancel);

    String message = sourceIsIdle ? count(idle, QUICK, busy, SLOW) : count(busy, SLOW, idle, QUICK);

    cancelling.join();
    assertThat(message).endsWith("the run was cancelled");
    assertThat(sleepers()).isZero();
  }

  @Test
  void oneConnectionThatServesBothSidesSurvivesAFailureOfEither() throws SQLException {
    Suite broken = query("SELECT 1 / (n - 1) AS id FROM generate_series(1, 1) n");
    try (Connection connection = database.connect()) {
      Reconciler reconciler =
          Reconciler.between(Validator.on(connection), Validator.on(connection));

      ValidationReport report =
          reconciler.reconcile(
              Reconciliation.of(QUICK, broken).expect(sameRowsBy("id"), sameRowCount()));

      assertThat(report.results())
          .map(ExpectationResult::status)
          .containsExactly(Status.ERROR, Status.PASSED);
      assertThat(connection.getAutoCommit()).isTrue();
    }
  }

  private CompletableFuture<Void> onceAsleep(Runnable action) {
    return CompletableFuture.runAsync(
        () -> {
          while (sleepers() == 0) {
            Thread.onSpinWait();
          }
          action.run();
        });
  }

  private long sleepers() {
    return database.count(
        "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'");
  }

  private static String count(Validator first, Suite source, Validator second, Suite target) {
    return Reconciler.between(first, second)
        .reconcile(Reconciliation.of(source, target).expect(sameRowCount()))
        .results()
        .get(0)
        .message();
  }
}
