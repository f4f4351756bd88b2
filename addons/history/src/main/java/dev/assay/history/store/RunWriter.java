package dev.assay.history.store;

import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.history.session.Strings;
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
public final class RunWriter {
  private static final int METRIC_SCALE = 12;
  private static final int METRIC_DIGITS = 38;

  /** A row of the log, with the result that it was made from. */
  public record LogEntry(CheckRun run, AuditedCheck check, boolean mayHaveDuplicates) {}

  private final String runId;
  private final List<Audit> audits;
  private final List<ViolationBatch> batches;
  private final boolean isInTable;

  private RunWriter(
      String runId, List<Audit> audits, List<ViolationBatch> batches, boolean isInTable) {
    this.isInTable = isInTable;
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
   * @param isInTable false for a load that is not published
   */
  public static RunWriter of(
      HistoryStore store, String runId, List<Audit> audits, boolean isInTable) throws SQLException {
    List<ViolationBatch> batches = new ArrayList<>();
    for (Audit audit : audits) {
      batches.addAll(ViolationBatch.of(store, audit, isInTable));
    }
    return new RunWriter(runId, audits, batches, isInTable);
  }

  /** The results alone, of a load that is not published and whose rows are gone. */
  public static RunWriter withoutViolations(String runId, List<Audit> audits) {
    return new RunWriter(runId, audits, List.of(), false);
  }

  /** A journal that no longer needs the audited rows. */
  public RunWriter carried(WriteSession session) throws SQLException {
    List<ViolationBatch> carried = new ArrayList<>();
    for (ViolationBatch batch : batches) {
      carried.add(batch.carried(session));
    }
    return new RunWriter(runId, audits, carried, isInTable);
  }

  /** Writes a plain validation, and gives the rows of the log. */
  List<LogEntry> write(HistoryStore store) throws SQLException {
    return write(store, "");
  }

  /** Writes a load. */
  public List<LogEntry> write(HistoryStore store, LoadRecord load) throws SQLException {
    List<LogEntry> runs = write(store, load.source());
    store.insert(
        Tables.LOADS,
        HistoryQueries.LOAD_COLUMNS,
        List.of(
            HistoryStore.row(
                runId,
                load.startedAt(),
                Tables.tableName(load.table()),
                Strings.truncate(load.source(), Tables.NAME_BYTES),
                load.ending(),
                Strings.truncate(load.message(), Tables.MESSAGE_BYTES),
                load.rowsExpected(),
                load.rowsStaged(),
                load.rowsPublished(),
                load.rowsHeldBack())));
    return runs;
  }

  private List<LogEntry> write(HistoryStore store, String source) throws SQLException {
    Map<List<Object>, Long> listed = new HashMap<>();
    Set<List<Object>> grown = new HashSet<>();
    for (int i = 0; i < batches.size(); i++) {
      ViolationBatch batch = batches.get(i);
      long added = batch.write(store, runId, source, runId + "-" + (i + 1) + "-");
      List<Object> series = series(batch.check().audit(), batch.check().result());
      listed.putIfAbsent(series, batch.listedRows(added));
      if (added > 0 || batch.found().hasDuplicates()) {
        grown.add(series);
      }
    }
    List<LogEntry> runs = checks(listed, grown);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (LogEntry logged : runs) {
      CheckRun run = logged.run();
      rows.add(
          HistoryStore.row(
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
              logged.check().isBaseline()));
    }
    store.insert(Tables.LOGS, HistoryQueries.LOG_COLUMNS + ", check_number, is_baseline", rows);
    return runs;
  }

  private List<LogEntry> checks(Map<List<Object>, Long> listed, Set<List<Object>> grown) {
    Map<List<Object>, Integer> variants = new HashMap<>();
    List<LogEntry> runs = new ArrayList<>();
    for (Audit audit : audits.stream().filter(Audit::isLogged).toList()) {
      Outcome outcome = audit.result().outcome();
      for (ExpectationResult result : audit.results()) {
        CheckRun run =
            new CheckRun(
                runId,
                audit.result().startedAt(),
                Tables.tableName(audit.table()),
                audit.subject(),
                Strings.truncate(result.id(), Tables.CODE_BYTES),
                variants.merge(series(audit, result), 1, Integer::sum),
                Strings.truncate(result.name(), Tables.MESSAGE_BYTES),
                result.expectation().dimension(),
                result.status(),
                result.severity(),
                Strings.truncate(result.message(), Tables.MESSAGE_BYTES),
                result.metric().flatMap(RunWriter::storable),
                result.failingRows(),
                result.checkedRows(),
                result.failingRows().orElse(0) > listed.getOrDefault(series(audit, result), 0L),
                audit.result().rows(),
                outcome);
        runs.add(
            new LogEntry(
                run,
                new AuditedCheck(audit, result, isInTable),
                grown.contains(series(audit, result))));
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
