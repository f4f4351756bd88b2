package dev.assay.history.store;

import static java.util.stream.Collectors.joining;

import dev.assay.ExpectationResult;
import dev.assay.Severity;
import dev.assay.Status;
import dev.assay.history.session.Strings;
import dev.assay.history.session.WriteSession;
import dev.assay.pipeline.history.Subject;
import dev.assay.text.Text;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one check changes in the violations table.
 *
 * @param cap the most rows that are open for it
 * @param keys of the failing rows that have no item yet
 */
record ViolationBatch(
    AuditedCheck check, int cap, ViolationMatcher.Found found, ViolationBatch.Keys keys) {
  private static final String COLUMNS =
      "validation_id, row_key, occurrence, scope_id, subject, run_id, last_run_id, source_system, table_name,"
          + " column_name, key_columns, error_code, error_message, severity, detected_at, last_seen_at";

  /** What the JVM holds of one check while the transaction that found it is rolled back. */
  private static final int MOST_CARRIED = 10_000;

  private static final int IDS_AT_ONCE = 5_000;

  /** Where the keys are. */
  sealed interface Keys {}

  record InDatabase(String query) implements Keys {}

  record InMemory(List<Key> keys) implements Keys {}

  record Key(Optional<String> text, long occurrence) {
    static Key read(ResultSet row) throws SQLException {
      return new Key(Optional.ofNullable(row.getString(1)), row.getLong(2));
    }
  }

  /**
   * The offences of an audit. Checks that share an id have the same rows, which are listed once.
   */
  static List<ViolationBatch> of(HistoryStore store, Audit audit, boolean isInTable)
      throws SQLException {
    if (audit.suite().isEmpty()) {
      return List.of();
    }
    Set<String> withItems = ViolationMatcher.checksWithItems(store, audit.table());
    Set<String> done = new HashSet<>();
    List<ViolationBatch> batches = new ArrayList<>();
    for (ExpectationResult result :
        audit.results().stream()
            .sorted(Comparator.comparing(ExpectationResult::outcome).reversed())
            .toList()) {
      AuditedCheck check = new AuditedCheck(audit, result, isInTable);
      boolean hasItems = withItems.contains(check.code());
      if (done.add(result.id())
          && (hasItems || FailingKeys.exist(result) || result.status() == Status.FAILED)) {
        batches.add(of(store, check, hasItems));
      }
    }
    return batches;
  }

  private static ViolationBatch of(HistoryStore store, AuditedCheck check, boolean hasItems)
      throws SQLException {
    int cap = store.history().violationCap;
    ExpectationResult result = check.result();
    ViolationMatcher listed = new ViolationMatcher(store, check);
    ViolationMatcher.Found found = hasItems ? listed.compare() : ViolationMatcher.Found.NOTHING;
    long room = cap - found.stillOpen();
    Keys keys = new InMemory(List.of());
    if (room > 0
        && FailingKeys.exist(result)
        && found.stillOpen() < result.failingRows().orElseThrow()) {
      Optional<String> keyless =
          hasItems ? Optional.of(listed.keylessOccurrences()) : Optional.empty();
      keys = new InDatabase(FailingKeys.of(store, check.audit(), result).unlisted(room, keyless));
    } else if (room > 0
        && result.status() == Status.FAILED
        && !FailingKeys.exist(result)
        && !(hasItems && result.failingRows().isPresent())
        && found.seen().isEmpty()) {
      keys = new InMemory(List.of(new Key(Optional.empty(), 1)));
    }
    return new ViolationBatch(check, cap, found, keys);
  }

  /** This offence with its keys read out, so that it can be written after a rollback. */
  ViolationBatch carried(WriteSession session) throws SQLException {
    if (!(keys instanceof InDatabase rows)) {
      return this;
    }
    int most = Math.min(cap, MOST_CARRIED);
    String sql =
        "SELECT row_key, occurrence FROM (%s) AS listed %s"
            .formatted(rows.query(), session.limit(Math.max(0, most - found.stillOpen())));
    List<Key> read = session.inZone(check.audit().zone(), () -> session.rows(sql, Key::read));
    return new ViolationBatch(check, most, found, new InMemory(read));
  }

  /** How many failing rows are open, given how many {@link #write} added. */
  long listedRows(long added) {
    return FailingKeys.exist(check.result()) ? found.stillOpen() + added : 0;
  }

  /** Updates and closes items, adds new ones whose ids start with the prefix, and says how many. */
  long write(HistoryStore store, String runId, String source, String idPrefix) throws SQLException {
    WriteSession session = store.session();
    String now = session.timestamp(check.audit().result().startedAt());
    update(
        store,
        found.seen().stream().filter(item -> !item.isAccepted()),
        "last_run_id = %s, last_seen_at = %s, error_message = %s, severity = '%s'"
            .formatted(session.text(runId), now, session.text(message()), severity()));
    if (check.isInTable()) {
      // An accepted row is published even where the check's other rows are held back.
      update(
          store,
          found.seen().stream()
              .filter(
                  item ->
                      item.subject() == Subject.STAGED
                          && (item.isAccepted() || check.subjectOfKeyedRows() == Subject.TABLE)),
          "subject = CASE WHEN row_key IS NULL THEN subject ELSE 'TABLE' END");
    }
    update(
        store,
        found.repaired().stream(),
        """
        repaired_at = %1$s, accepted = FALSE, resolved_at = COALESCE(resolved_at, %1$s),
          resolved_by = COALESCE(resolved_by, 'assay'), note = COALESCE(note, 'repaired')"""
            .formatted(now));
    return insert(store, shared(runId, source), idPrefix);
  }

  private long insert(HistoryStore store, List<String> shared, String idPrefix)
      throws SQLException {
    WriteSession session = store.session();
    Audit audit = check.audit();
    Instant detected = audit.result().startedAt();
    if (keys instanceof InDatabase rows) {
      String sql =
          """
          INSERT INTO %s (%s)
          SELECT %s || CAST(ROW_NUMBER() OVER () AS VARCHAR(20)), row_key, occurrence,
            CASE WHEN row_key IS NULL THEN %s ELSE %s END,
            CASE WHEN row_key IS NULL THEN '%s' ELSE '%s' END, %s, %s, %<s
          FROM (%s) AS listed"""
              .formatted(
                  store.errors(),
                  COLUMNS,
                  session.text(idPrefix),
                  session.text(check.keylessScope()),
                  session.text(audit.historyKey().scope()),
                  audit.subject(),
                  check.subjectOfKeyedRows(),
                  shared.stream().map(session::text).collect(joining(", ")),
                  session.timestamp(detected),
                  rows.query());
      return session.inZone(audit.zone(), () -> session.execute(sql));
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Key key : ((InMemory) keys).keys()) {
      boolean isKeyed = key.text().isPresent();
      List<@Nullable Object> row =
          HistoryStore.row(
              idPrefix + (rows.size() + 1),
              key.text(),
              key.occurrence(),
              isKeyed ? audit.historyKey().scope() : check.keylessScope(),
              isKeyed ? check.subjectOfKeyedRows() : audit.subject());
      row.addAll(shared);
      row.addAll(List.of(detected, detected));
      rows.add(row);
    }
    store.insert(Tables.ERRORS, COLUMNS, rows);
    return rows.size();
  }

  /** An item that another transaction holds is left to it, which may be the caller's own. */
  private static void update(
      HistoryStore store, Stream<ViolationMatcher.Item> items, String assignments)
      throws SQLException {
    WriteSession session = store.session();
    List<String> ids = items.map(ViolationMatcher.Item::id).toList();
    for (int from = 0; from < ids.size(); from += IDS_AT_ONCE) {
      List<String> some = ids.subList(from, Math.min(ids.size(), from + IDS_AT_ONCE));
      Optional<String> skipLocked = session.writer().locks().skipLocked();
      if (skipLocked.isPresent()) {
        some =
            session.rows(
                "SELECT validation_id FROM "
                    + store.errors()
                    + whereIdIn(some, session)
                    + " "
                    + skipLocked.get(),
                row -> row.getString(1));
      }
      if (!some.isEmpty()) {
        session.execute(
            "UPDATE " + store.errors() + " SET " + assignments + whereIdIn(some, session));
      }
    }
  }

  private static String whereIdIn(List<String> ids, WriteSession session) {
    return ids.stream().map(session::text).collect(joining(", ", " WHERE validation_id IN (", ")"));
  }

  private List<String> shared(String runId, String source) {
    Audit audit = check.audit();
    return List.of(
        runId,
        runId,
        Strings.truncate(source, Tables.NAME_BYTES),
        Tables.tableName(audit.table()),
        Strings.truncate(
            String.join(", ", check.result().expectation().rule().describe().columns()),
            Tables.NAME_BYTES),
        audit.keyColumns(),
        check.code(),
        message(),
        severity().name());
  }

  private String message() {
    ExpectationResult result = check.result();
    long failing = result.failingRows().orElse(0);
    String shortfall = failing > cap ? "; capped at " + Text.count(cap, "violation") : "";
    if (failing > 0 && !FailingKeys.exist(result)) {
      shortfall = "; the rows could not be listed";
    }
    return Strings.truncate(
        Strings.truncate(result.name(), Tables.MESSAGE_BYTES / 2)
            + ": "
            + result.message()
            + shortfall,
        Tables.MESSAGE_BYTES);
  }

  /** Rows that a check tolerates block nothing. */
  private Severity severity() {
    return check.result().status() == Status.FAILED ? check.result().severity() : Severity.WARNING;
  }
}
