package dev.assay.history.store;

import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.history.session.Words;
import dev.assay.history.session.WriteSession;
import dev.assay.pipeline.history.CheckRun;
import dev.assay.pipeline.history.LoadRecord;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What one run adds to the record. */
public final class Journal {
  private static final int METRIC_SCALE = 12;
  private static final int METRIC_DIGITS = 38;

  /** A row of the log, with the result that it was made from. */
  public record Logged(CheckRun run, Finding finding, boolean mayHaveDuplicates) {}

  private final String runId;
  private final List<Audit> audits;
  private final List<ViolationBatch> batches;
  private final boolean stands;

  private Journal(String runId, List<Audit> audits, List<ViolationBatch> batches, boolean stands) {
    this.stands = stands;
    this.runId = runId;
    this.audits = List.copyOf(audits);
    this.batches = batches;
  }

  /** Thirty-two hex digits, of which the first half is the time. */
  public static String newRunId() {
    long micros = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    HexFormat hex = HexFormat.of();
    return hex.toHexDigits(micros) + hex.toHexDigits(UUID.randomUUID().getLeastSignificantBits());
  }

  /**
   * The results and violations of audits whose rows this store's connection can still see.
   *
   * @param stands false for a load that is not published
   */
  public static Journal of(Store store, String runId, List<Audit> audits, boolean stands)
      throws SQLException {
    List<ViolationBatch> batches = new ArrayList<>();
    for (Audit audit : audits) {
      batches.addAll(ViolationBatch.of(store, audit, stands));
    }
    return new Journal(runId, audits, batches, stands);
  }

  /** The results alone, of a load that is not published and whose rows are gone. */
  public static Journal withoutViolations(String runId, List<Audit> audits) {
    return new Journal(runId, audits, List.of(), false);
  }

  /** A journal that no longer needs the audited rows. */
  public Journal carried(WriteSession session) throws SQLException {
    List<ViolationBatch> carried = new ArrayList<>();
    for (ViolationBatch batch : batches) {
      carried.add(batch.carried(session));
    }
    return new Journal(runId, audits, carried, stands);
  }

  /** Writes a plain validation, and gives the rows of the log. */
  List<Logged> write(Store store) throws SQLException {
    return write(store, "");
  }

  /** Writes a load. */
  public List<Logged> write(Store store, LoadRecord load) throws SQLException {
    List<Logged> runs = write(store, load.source());
    store.insert(
        Tables.LOADS,
        Reading.LOAD_COLUMNS,
        List.of(
            Store.row(
                runId,
                load.startedAt(),
                Tables.tableName(load.table()),
                Words.fit(load.source(), Tables.NAME_BYTES),
                load.ending(),
                Words.fit(load.message(), Tables.MESSAGE_BYTES),
                load.rowsExpected(),
                load.rowsStaged(),
                load.rowsPublished(),
                load.rowsHeldBack())));
    return runs;
  }

  private List<Logged> write(Store store, String source) throws SQLException {
    Map<List<Object>, Long> listed = new HashMap<>();
    Set<List<Object>> grown = new HashSet<>();
    for (int i = 0; i < batches.size(); i++) {
      ViolationBatch batch = batches.get(i);
      long added = batch.write(store, runId, source, runId + "-" + (i + 1) + "-");
      List<Object> series = series(batch.finding().audit(), batch.finding().result());
      listed.putIfAbsent(series, batch.listedRows(added));
      if (added > 0 || batch.found().hasDuplicates()) {
        grown.add(series);
      }
    }
    List<Logged> runs = checks(listed, grown);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Logged logged : runs) {
      CheckRun run = logged.run();
      rows.add(
          Store.row(
              runId,
              run.checkedAt(),
              run.table(),
              run.subject(),
              run.checkId(),
              run.variant(),
              run.checkName(),
              run.dimension(),
              run.status(),
              run.severity(),
              run.message(),
              run.metric(),
              run.failingRows(),
              run.checkedRows(),
              run.violationsCapped(),
              run.rowsInScope(),
              run.runOutcome(),
              rows.size() + 1,
              logged.finding().isBaseline()));
    }
    store.insert(Tables.LOGS, Reading.LOG_COLUMNS + ", check_number, is_baseline", rows);
    return runs;
  }

  private List<Logged> checks(Map<List<Object>, Long> listed, Set<List<Object>> grown) {
    Map<List<Object>, Integer> variants = new HashMap<>();
    List<Logged> runs = new ArrayList<>();
    for (Audit audit : audits.stream().filter(Audit::isLogged).toList()) {
      Outcome outcome = audit.result().outcome();
      for (ExpectationResult result : audit.results()) {
        CheckRun run =
            new CheckRun(
                runId,
                audit.result().startedAt(),
                Tables.tableName(audit.table()),
                audit.subject(),
                Words.fit(result.id(), Tables.CODE_BYTES),
                variants.merge(series(audit, result), 1, Integer::sum),
                Words.fit(result.name(), Tables.MESSAGE_BYTES),
                result.expectation().dimension(),
                result.status(),
                result.severity(),
                Words.fit(result.message(), Tables.MESSAGE_BYTES),
                result.metric().flatMap(Journal::storable),
                result.failingRows(),
                result.checkedRows(),
                result.failingRows().orElse(0) > listed.getOrDefault(series(audit, result), 0L),
                audit.result().rows(),
                outcome);
        runs.add(
            new Logged(
                run, new Finding(audit, result, stands), grown.contains(series(audit, result))));
      }
    }
    return runs;
  }

  private static List<Object> series(Audit audit, ExpectationResult result) {
    return List.of(audit.table(), audit.subject(), result.id());
  }

  /** A figure as its column holds it; empty if it is too large. */
  static Optional<BigDecimal> storable(BigDecimal figure) {
    return Optional.of(figure.setScale(METRIC_SCALE, RoundingMode.HALF_EVEN))
        .filter(stored -> stored.precision() <= METRIC_DIGITS);
  }
}
