package dev.assay.history.store;

import static java.util.stream.Collectors.joining;

import dev.assay.ExpectationResult;
import dev.assay.Suite;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TypeFamily;
import dev.assay.history.session.WriteSession;
import dev.assay.rule.Field;
import dev.assay.text.Text;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The keys of the rows that break one check, as SQL. Rows that share a key are told apart by their
 * occurrence, so that accepting two of them does not accept a third.
 */
final class FailingKeys {

  /** How many failing rows are accepted, and how many are not. */
  record Tally(long accepted, long fresh) {}

  private final WriteSession session;
  private final ZoneId zone;
  private final String keyed;
  private final String keys;
  private final String accepted;
  private final String ofCheck;

  private FailingKeys(WriteSession session, ZoneId zone, String keyed, String ofCheck) {
    this.ofCheck = ofCheck;
    this.session = session;
    this.zone = zone;
    this.keyed = keyed;
    this.keys = "SELECT " + keyed;
    this.accepted = ofCheck + " AND accepted = TRUE";
  }

  static boolean exist(ExpectationResult result) {
    return result.failingRows().orElse(0) > 0 && result.violationsSql().isPresent();
  }

  static FailingKeys of(HistoryStore store, Audit audit, ExpectationResult result)
      throws SQLException {
    WriteSession session = store.session();
    String rows = result.violationsSql().orElseThrow();
    Table listed = session.inZone(audit.zone(), () -> session.describe(rows));
    return new FailingKeys(
        session,
        audit.zone(),
        "%s AS row_key FROM (%s) AS failing"
            .formatted(key(session, listed, audit.suite().orElseThrow()), rows),
        ViolationMatcher.ofKeyedRows(store, audit, result));
  }

  /** Counts nothing if the check has no accepted violation. */
  Tally tally() throws SQLException {
    if (!anyAccepted()) {
      return new Tally(0, 0);
    }
    return session.inZone(
        zone,
        () ->
            new Tally(
                session.count(numbered(keys) + " WHERE " + isAccepted()),
                session.count(numbered(keys) + " WHERE NOT " + isAccepted())));
  }

  /** A query for the row_key of every failing row, as it would be stored. */
  String stored() {
    return "SELECT %s AS row_key FROM (%s) AS whole"
        .formatted(session.fitted("row_key", Tables.KEY_BYTES), keys);
  }

  /**
   * A query for the row_key and occurrence of at most so many rows that have no item yet.
   *
   * @param keylessItems the occurrences that are listed of rows without a key; empty if the check
   *     has no item at all
   */
  String unlisted(long most, Optional<String> keylessItems) {
    String select = "SELECT row_key, occurrence FROM ";
    if (keylessItems.isEmpty()) {
      // Cutting the list short before it is numbered saves sorting all of it.
      return select + numbered(stored() + " " + session.limit(most));
    }
    return select
        + numbered(stored())
        + """
        WHERE NOT EXISTS (SELECT 1 %s AND %s AND row_key = bad.row_key AND occurrence = bad.occurrence)
         AND (row_key IS NOT NULL OR occurrence NOT IN (%s)) %s"""
            .formatted(ofCheck, ViolationMatcher.IS_LIVE, keylessItems.get(), session.limit(most))
            .indent(1);
  }

  /** A query for one column, which tells them apart, of the rows that are not accepted. */
  String unaccepted(String column) throws SQLException {
    String rows = "SELECT " + column + ", " + keyed;
    return !anyAccepted()
        ? rows
        : """
        SELECT %1$s FROM (
          SELECT %1$s, row_key, ROW_NUMBER() OVER (PARTITION BY row_key ORDER BY %1$s) AS occurrence
          FROM (%2$s) AS keyed) AS bad WHERE NOT %3$s"""
            .formatted(column, rows, isAccepted());
  }

  /** A query for the row_key and occurrence of every failing row. */
  String all() {
    return "SELECT row_key, occurrence FROM " + numbered(keys);
  }

  Set<ViolationBatch.Key> accepted() throws SQLException {
    return new HashSet<>(
        session.rows(
            "SELECT row_key, occurrence " + accepted + " AND row_key IS NOT NULL",
            ViolationBatch.Key::read));
  }

  private boolean anyAccepted() throws SQLException {
    return session.count("(SELECT 1 AS one " + accepted + " " + session.limit(1) + ") AS found")
        > 0;
  }

  private String isAccepted() {
    return "EXISTS (SELECT 1 %s AND row_key = bad.row_key AND occurrence = bad.occurrence)"
        .formatted(accepted);
  }

  private static String numbered(String keys) {
    return """
        (SELECT row_key, ROW_NUMBER() OVER (PARTITION BY row_key ORDER BY row_key) AS occurrence
        FROM (%s) AS keyed) AS bad"""
        .formatted(keys);
  }

  /** NULL unless the query lists every part of the key, and none is sensitive or masked. */
  static String key(WriteSession session, Table listed, Suite suite) {
    List<TableColumn> parts =
        suite.identifiers().stream()
            .filter(name -> suite.sensitiveColumns().stream().noneMatch(name::equalsIgnoreCase))
            .flatMap(name -> listed.findColumn(name).stream())
            .toList();
    if (parts.isEmpty() || parts.size() < suite.identifiers().size()) {
      return "CAST(NULL AS VARCHAR(1))";
    } else if (parts.size() == 1) {
      return text(session, parts.get(0), suite);
    }
    return parts.stream()
        .map(
            part ->
                "REPLACE(REPLACE(%s, %s, %s), '|', %s)"
                    .formatted(
                        text(session, part, suite),
                        session.text("\\"),
                        session.text("\\\\"),
                        session.text("\\|")))
        .collect(joining(" || '|' || "));
  }

  private static String text(WriteSession session, TableColumn column, Suite suite) {
    Field field = new Field(column, ZoneOffset.UTC);
    if (field.family() == TypeFamily.BOOLEAN) {
      // Redshift has no cast from boolean to text.
      return "CASE WHEN %1$s THEN 'true' WHEN NOT %1$s THEN 'false' END"
          .formatted(session.name(column.name()));
    }
    String text = session.print(field.family().isTextual() ? field.text() : field.asText());
    // The caller's query is masked whole, and one accepted mask would stand for any row.
    return suite.sensitiveColumns().isEmpty()
        ? text
        : "NULLIF(%s, %s)".formatted(text, session.text(Text.MASK));
  }
}
