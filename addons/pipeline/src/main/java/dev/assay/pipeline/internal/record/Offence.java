package dev.assay.pipeline.internal.record;

import static java.util.stream.Collectors.joining;

import dev.assay.ExpectationResult;
import dev.assay.Severity;
import dev.assay.Status;
import dev.assay.pipeline.history.Subject;
import dev.assay.pipeline.internal.Words;
import dev.assay.pipeline.internal.db.Link;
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
record Offence(Finding finding, int cap, ListedViolations.Found found, Offence.Keys keys) {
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
  static List<Offence> of(Store store, Audit audit, boolean stands) throws SQLException {
    if (audit.suite().isEmpty()) {
      return List.of();
    }
    Set<String> withItems = ListedViolations.checksWithItems(store, audit.table());
    Set<String> done = new HashSet<>();
    List<Offence> offences = new ArrayList<>();
    for (ExpectationResult result :
        audit.results().stream()
            .sorted(Comparator.comparing(ExpectationResult::outcome).reversed())
            .toList()) {
      Finding finding = new Finding(audit, result, stands);
      boolean hasItems = withItems.contains(finding.code());
      if (done.add(result.id())
          && (hasItems || BadKeys.exist(result) || result.status() == Status.FAILED)) {
        offences.add(of(store, finding, hasItems));
      }
    }
    return offences;
  }

  private static Offence of(Store store, Finding finding, boolean hasItems) throws SQLException {
    int cap = store.history().violationCap();
    ExpectationResult result = finding.result();
    ListedViolations listed = new ListedViolations(store, finding);
    ListedViolations.Found found = hasItems ? listed.compare() : ListedViolations.Found.NOTHING;
    long room = cap - found.stillOpen();
    Keys keys = new InMemory(List.of());
    if (room > 0
        && BadKeys.exist(result)
        && found.stillOpen() < result.failingRows().orElseThrow()) {
      Optional<String> keyless =
          hasItems ? Optional.of(listed.keylessOccurrences()) : Optional.empty();
      keys = new InDatabase(BadKeys.of(store, finding.audit(), result).unlisted(room, keyless));
    } else if (room > 0
        && result.status() == Status.FAILED
        && !BadKeys.exist(result)
        && !(hasItems && result.failingRows().isPresent())
        && found.seen().isEmpty()) {
      keys = new InMemory(List.of(new Key(Optional.empty(), 1)));
    }
    return new Offence(finding, cap, found, keys);
  }

  /** This offence with its keys read out, so that it can be written after a rollback. */
  Offence carried(Link link) throws SQLException {
    if (!(keys instanceof InDatabase rows)) {
      return this;
    }
    int most = Math.min(cap, MOST_CARRIED);
    String sql =
        "SELECT row_key, occurrence FROM (%s) AS listed %s"
            .formatted(rows.query(), link.limit(Math.max(0, most - found.stillOpen())));
    List<Key> read = link.inZone(finding.audit().zone(), () -> link.list(sql, Key::read));
    return new Offence(finding, most, found, new InMemory(read));
  }

  /** How many failing rows are open, given how many {@link #write} added. */
  long listedRows(long added) {
    return BadKeys.exist(finding.result()) ? found.stillOpen() + added : 0;
  }

  /** Updates and closes items, adds new ones whose ids start with the prefix, and says how many. */
  long write(Store store, String runId, String source, String idPrefix) throws SQLException {
    Link link = store.link();
    String now = link.timestamp(finding.audit().result().startedAt());
    update(
        store,
        found.seen().stream().filter(item -> !item.isAccepted()),
        "last_run_id = %s, last_seen_at = %s, error_message = %s, severity = '%s'"
            .formatted(link.text(runId), now, link.text(message()), severity()));
    if (finding.stands()) {
      // An accepted row is published even where the check's other rows are held back.
      update(
          store,
          found.seen().stream()
              .filter(
                  item ->
                      item.subject() == Subject.STAGED
                          && (item.isAccepted() || finding.subjectOfKeyedRows() == Subject.TABLE)),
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

  private long insert(Store store, List<String> shared, String idPrefix) throws SQLException {
    Link link = store.link();
    Audit audit = finding.audit();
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
                  link.text(idPrefix),
                  link.text(finding.keylessScope()),
                  link.text(audit.filing().scope()),
                  audit.subject(),
                  finding.subjectOfKeyedRows(),
                  shared.stream().map(link::text).collect(joining(", ")),
                  link.timestamp(detected),
                  rows.query());
      return link.inZone(audit.zone(), () -> link.execute(sql));
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Key key : ((InMemory) keys).keys()) {
      boolean isKeyed = key.text().isPresent();
      List<@Nullable Object> row =
          Store.row(
              idPrefix + (rows.size() + 1),
              key.text(),
              key.occurrence(),
              isKeyed ? audit.filing().scope() : finding.keylessScope(),
              isKeyed ? finding.subjectOfKeyedRows() : audit.subject());
      row.addAll(shared);
      row.addAll(List.of(detected, detected));
      rows.add(row);
    }
    store.insert(Tables.ERRORS, COLUMNS, rows);
    return rows.size();
  }

  /** An item that another transaction holds is left to it, which may be the caller's own. */
  private static void update(Store store, Stream<ListedViolations.Item> items, String assignments)
      throws SQLException {
    Link link = store.link();
    List<String> ids = items.map(ListedViolations.Item::id).toList();
    for (int from = 0; from < ids.size(); from += IDS_AT_ONCE) {
      List<String> some = ids.subList(from, Math.min(ids.size(), from + IDS_AT_ONCE));
      Optional<String> skipLocked = link.vendor().skipLocked(link);
      if (skipLocked.isPresent()) {
        some =
            link.list(
                "SELECT validation_id FROM "
                    + store.errors()
                    + whereIdIn(some, link)
                    + " "
                    + skipLocked.get(),
                row -> row.getString(1));
      }
      if (!some.isEmpty()) {
        link.execute("UPDATE " + store.errors() + " SET " + assignments + whereIdIn(some, link));
      }
    }
  }

  private static String whereIdIn(List<String> ids, Link link) {
    return ids.stream().map(link::text).collect(joining(", ", " WHERE validation_id IN (", ")"));
  }

  private List<String> shared(String runId, String source) {
    Audit audit = finding.audit();
    return List.of(
        runId,
        runId,
        Words.fit(source, Tables.NAME_BYTES),
        Tables.tableName(audit.table()),
        Words.fit(
            String.join(", ", finding.result().expectation().rule().describe().columns()),
            Tables.NAME_BYTES),
        audit.keyColumns(),
        finding.code(),
        message(),
        severity().name());
  }

  private String message() {
    ExpectationResult result = finding.result();
    long failing = result.failingRows().orElse(0);
    String shortfall = failing > cap ? "; capped at " + Text.count(cap, "violation") : "";
    if (failing > 0 && !BadKeys.exist(result)) {
      shortfall = "; the rows could not be listed";
    }
    return Words.fit(
        Words.fit(result.name(), Tables.MESSAGE_BYTES / 2) + ": " + result.message() + shortfall,
        Tables.MESSAGE_BYTES);
  }

  /** Rows that a check tolerates block nothing. */
  private Severity severity() {
    return finding.result().status() == Status.FAILED
        ? finding.result().severity()
        : Severity.WARNING;
  }
}
