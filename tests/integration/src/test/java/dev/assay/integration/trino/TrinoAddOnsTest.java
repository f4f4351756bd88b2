package dev.assay.integration.trino;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;
import static dev.assay.reconcile.Comparisons.sameRowCount;
import static dev.assay.reconcile.Comparisons.sameRowsBy;
import static dev.assay.reconcile.Comparisons.sameSum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.contracts.Contract;
import dev.assay.doctor.Diagnosis;
import dev.assay.doctor.Doctor;
import dev.assay.explain.Explainer;
import dev.assay.monitor.Drift;
import dev.assay.monitor.Usual;
import dev.assay.pipeline.Load;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.SinceLastRun;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Histogram;
import dev.assay.profile.Profiler;
import dev.assay.reconcile.Reconciler;
import dev.assay.reconcile.Reconciliation;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a user does with a cluster besides running checks. */
class TrinoAddOnsTest extends InTrinoSchema {
  @Test
  void theDoctorFindsNothingWrong() {
    Diagnosis diagnosis =
        Doctor.examine(schema.validator().withTimeout(Duration.ofMinutes(5)), "tpch.tiny.nation");

    assertThat(diagnosis.isHealthy()).as(diagnosis.toString()).isTrue();
    assertThat(diagnosis.toString()).contains("no row filter or column mask", "1 not tried");
  }

  @Test
  void aPostgresTableReconcilesWithItsCopy() {
    String columns =
        "(id bigint, name varchar(9), code char(3), price decimal(9, 3), ratio double precision, paid boolean,"
            + " born date, seen timestamp(6), placed timestamp(6) with time zone, opens time(6), token uuid)";
    String rows =
        """
        INSERT INTO copied VALUES (1, 'Tromsø "😀', 'a', 1.500, 0.1e0, true, DATE '2026-01-02', TIMESTAMP '2026-01-02 03:04:05.000006',
          CAST('2025-11-02 06:30:00+00:00' AS timestamp(6) with time zone), TIME '09:00:00', CAST('00000000-0000-0000-0000-00000000000a' AS uuid)),
        (2, '', NULL, -0.010, CAST('NaN' AS double precision), false, NULL, TIMESTAMP '2026-01-02 00:00:00', NULL, NULL, NULL)""";
    try (TestDatabase postgres = Engine.POSTGRES.create()) {
      postgres.execute("CREATE TABLE copied " + columns, rows);
      schema.execute("CREATE TABLE copied " + columns, rows);
      Reconciler reconciler =
          Reconciler.between(Validator.on(postgres.dataSource()), schema.validator());
      Reconciliation same =
          Reconciliation.of(table("copied"), table("copied"))
              .expect(sameRowCount(), sameSum("price"), sameRowsBy("id"));

      reconciler.reconcile(same).throwIfFailed();

      postgres.execute("UPDATE copied SET seen = seen + interval '1 microsecond' WHERE id = 1");
      schema.execute("INSERT INTO copied (id) VALUES (3)");
      assertThat(reconciler.reconcile(same).results().get(2).failingRows()).hasValue(2);
    }
  }

  @Test
  void aRepeatedHourIsItsLaterInstantAsOnOtherDatabases() {
    Suite local =
        query("SELECT 1 AS id, TIMESTAMP '2025-11-02 01:30:00' AS t")
            .inZone(ZoneId.of("America/New_York"));
    Suite instants = query("SELECT 1 AS id, TIMESTAMP '2025-11-02 06:30:00 UTC' AS t");

    assertThat(
            Reconciler.between(schema.validator(), schema.validator())
                .reconcile(Reconciliation.of(local, instants).expect(sameRowsBy("id")))
                .passed())
        .isTrue();
  }

  @Test
  void aTableIsProfiled() {
    schema.execute(
        "CREATE TABLE profiled (id bigint COMMENT 'The key', name char(4), price decimal(5, 2), ratio real, paid boolean,"
            + " born date, placed timestamp(3) with time zone, tags array(date), extra json)",
        "INSERT INTO profiled VALUES (1, 'Oslo', 1.5, nan(), true, DATE '2026-01-01', TIMESTAMP '2026-01-01 00:00:00 UTC',"
            + " ARRAY[DATE '2026-01-01'], JSON '{\"a\": 1}'), (2, NULL, 2, 1, NULL, NULL, NULL, NULL, NULL)");

    Profiler profiler = Profiler.on(schema.validator());
    List<ColumnProfile> columns = profiler.profile(table("profiled")).columns();

    assertThat(columns)
        .map(ColumnProfile::present)
        .containsExactly(2L, 1L, 2L, 2L, 1L, 1L, 1L, 1L, 1L);
    assertThat(profiler.histograms(table("profiled"), columns).entrySet())
        .map(
            each ->
                each.getKey()
                    + " "
                    + each.getValue().bins().stream().mapToLong(Histogram.Bin::rows).sum())
        .containsExactly("id 2", "price 2", "ratio 1", "placed 1");
  }

  @Test
  void aFailedCheckIsExplained() {
    schema.execute(
        "CREATE TABLE explained AS SELECT IF(n > 30, 'app', 'web') AS shop, IF(n > 30, -5, 7) AS total,"
            + " TIMESTAMP '2026-01-01 00:00:00 UTC' AS placed FROM UNNEST(sequence(1, 50)) AS t (n)");
    Suite suite = table("explained").expect(column("total").atLeast(0));

    assertThat(
            Explainer.using(schema.validator())
                .explain(suite, schema.validator().validate(suite))
                .toString())
        .contains("likely cause: shop = 'app' (20 of 20 bad rows, and 0 of 30 good ones)");
  }

  @Test
  void aMissingDayIsNotUsualAndADriftIsFound() {
    schema.execute(
        "CREATE TABLE daily AS SELECT TIMESTAMP '2026-02-01 10:30:00 UTC' + d * INTERVAL '1' DAY AS created_at, fare"
            + " FROM UNNEST(sequence(0, 28)) AS t (d), (VALUES 5, 5, 9, 9) AS f (fare)");
    Duration day = Duration.ofDays(1);
    Suite daily =
        table("daily")
            .expect(
                Usual.of(rowCount()).delayedBy(day).perDay("created_at"),
                Usual.of(rowCount()).perDay("created_at"),
                Usual.of(column("fare").median()).delayedBy(day).perDay("created_at"),
                Drift.of("fare").from(table("daily").where(column("fare").atMost(5))).atMost(0.1));
    Clock clock = Clock.fixed(Instant.parse("2026-03-03T11:00:00Z"), ZoneOffset.UTC);

    assertThat(schema.validator().withClock(clock).validate(daily).results())
        .map(ExpectationResult::status)
        .containsExactly(Status.PASSED, Status.FAILED, Status.PASSED, Status.FAILED);
  }

  @Test
  void aContractsOptionsForArraysAndObjectsAreChecked() {
    schema.execute(
        """
        CREATE TABLE shaped (list, doc) AS VALUES (JSON '[1, 1.0]', MAP(ARRAY['a'], ARRAY[1])),
          (JSON '["1.0", "1", 10, 1]', MAP(ARRAY['b', 'c'], ARRAY[1, 2])), (JSON '{}', NULL)""");
    String contract =
        """
        apiVersion: v3.0.2
        kind: DataContract
        id: shaped
        version: 1.0.0
        status: active
        schema:
          - name: shaped
            properties:
              - name: list
                logicalType: array
                logicalTypeOptions: {uniqueItems: true, maxItems: 3}
              - name: doc
                logicalType: object
                logicalTypeOptions: {required: [a], maxProperties: 1}
        """;

    assertThat(schema.validator().validate(Contract.parse(contract).suites().get(0)).results())
        .filteredOn(result -> result.status() != Status.PASSED)
        .map(result -> result.name() + ": " + result.failingRows().orElse(-1))
        .containsExactly(
            "list items at most 3: 2",
            "list has unique items: 2",
            "doc properties at most 1: 1",
            "doc has property a: 1");
  }

  @Test
  void loadsAndHistoryAreRefusedAndTheHistoryCanLiveElsewhere() {
    schema.execute(
        "CREATE TABLE visits AS SELECT 1 AS id, TIMESTAMP '2020-01-01 00:00:00 UTC' AS seen");
    String refusal = "loads and history need a dialect that can write, and that of Trino cannot";

    assertThatThrownBy(() -> Load.into("visits").from("visits").append().run(schema.dataSource()))
        .hasMessageContaining(refusal);
    assertThatThrownBy(() -> History.on(schema.dataSource()).createTables())
        .hasMessageContaining(refusal);
    try (TestDatabase h2 = Engine.H2.create()) {
      History history = History.on(h2.dataSource()).withoutViolations();
      history.createTables();
      Suite visits = table("visits").identifiedBy("id").expect(column("id").unique());
      assertThat(
              history
                  .validate(schema.validator(), visits, SinceLastRun.by("seen"))
                  .report()
                  .passed())
          .isTrue();

      schema.execute("INSERT INTO visits VALUES (1, TIMESTAMP '2020-01-04 00:00:00 UTC')");
      assertThat(
              history
                  .validate(schema.validator(), visits, SinceLastRun.by("seen"))
                  .report()
                  .passed())
          .isFalse();
    }
  }
}
