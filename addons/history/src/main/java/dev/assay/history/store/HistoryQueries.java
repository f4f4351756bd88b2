package dev.assay.history.store;

import dev.assay.Outcome;
import dev.assay.Severity;
import dev.assay.Status;
import dev.assay.history.session.WriteSession;
import dev.assay.pipeline.history.CheckRun;
import dev.assay.pipeline.history.LoadRecord;
import dev.assay.pipeline.history.Subject;
import dev.assay.pipeline.history.Violation;
import dev.assay.rule.Dimension;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Reads the stored rows back. Run ids sort by time, which orders runs that share a clock reading.
 */
public final class HistoryQueries {
  static final String LOG_COLUMNS =
      "run_id, checked_at, table_name, subject, check_id, variant, check_name, dimension, status,"
          + " severity, message, metric, failing_rows, checked_rows, violations_capped, rows_in_scope,"
          + " run_outcome";

  static final String LOAD_COLUMNS =
      "run_id, started_at, table_name, source_system, ending, message, rows_expected, rows_staged,"
          + " rows_published, rows_held_back";

  private HistoryQueries() {}

  public static List<String> tables(HistoryStore store) throws SQLException {
    return store
        .session()
        .rows(
            "SELECT DISTINCT table_name FROM " + store.quoted(Tables.LOGS), row -> row.getString(1))
        .stream()
        .sorted()
        .toList();
  }

  public static List<CheckRun> checks(
      HistoryStore store, String table, Optional<String> checkId, int runs) throws SQLException {
    WriteSession session = store.session();
    String rows =
        from(store, Tables.LOGS, table)
            + checkId.map(id -> " AND check_id = " + session.text(id)).orElse("");
    return session.rows(
        """
        SELECT %1$s %2$s AND run_id IN (
          SELECT run_id %2$s GROUP BY run_id ORDER BY MAX(checked_at) DESC, run_id DESC %3$s)
        ORDER BY checked_at, run_id, check_number"""
            .formatted(LOG_COLUMNS, rows, session.limit(runs)),
        HistoryQueries::check);
  }

  public static List<LoadRecord> loads(HistoryStore store, String table, int most)
      throws SQLException {
    String sql =
        """
        SELECT * FROM (SELECT %s %s ORDER BY started_at DESC, run_id DESC %s) AS latest
        ORDER BY started_at, run_id"""
            .formatted(LOAD_COLUMNS, from(store, Tables.LOADS, table), store.session().limit(most));
    return store.session().rows(sql, HistoryQueries::load);
  }

  public static List<Violation> violations(HistoryStore store, String where, int most)
      throws SQLException {
    String sql =
        """
        SELECT validation_id, run_id, source_system, table_name, row_key, column_name, error_code,
          error_message, detected_at, severity, resolved_by, resolved_at, note, accepted,
          COALESCE(last_run_id, run_id), COALESCE(last_seen_at, detected_at), repaired_at
        FROM %s%s ORDER BY last_seen_at DESC, last_run_id DESC, error_code, row_key, occurrence %s"""
            .formatted(store.errors(), where, store.session().limit(most));
    return store.session().rows(sql, HistoryQueries::violation);
  }

  static String from(HistoryStore store, String stored, String table) throws SQLException {
    return "FROM %s WHERE table_name = %s"
        .formatted(store.quoted(stored), store.session().text(Tables.tableName(table)));
  }

  static CheckRun check(ResultSet row) throws SQLException {
    return new CheckRun(
        row.getString(1),
        moment(row, 2),
        row.getString(3),
        Subject.valueOf(row.getString(4)),
        row.getString(5),
        row.getInt(6),
        row.getString(7),
        Dimension.valueOf(row.getString(8)),
        Status.valueOf(row.getString(9)),
        Severity.valueOf(row.getString(10)),
        row.getString(11),
        Optional.ofNullable(row.getBigDecimal(12))
            .map(metric -> new BigDecimal(metric.stripTrailingZeros().toPlainString())),
        number(row, 13),
        number(row, 14),
        row.getBoolean(15),
        number(row, 16),
        Outcome.valueOf(row.getString(17)));
  }

  private static LoadRecord load(ResultSet row) throws SQLException {
    return new LoadRecord(
        row.getString(1),
        moment(row, 2),
        row.getString(3),
        row.getString(4),
        LoadRecord.Ending.valueOf(row.getString(5)),
        row.getString(6),
        number(row, 7),
        number(row, 8),
        row.getLong(9),
        row.getLong(10));
  }

  private static Violation violation(ResultSet row) throws SQLException {
    Optional<Violation.Resolution> resolution =
        row.getObject(12) == null
            ? Optional.empty()
            : Optional.of(
                new Violation.Resolution(
                    Objects.requireNonNullElse(row.getString(11), ""),
                    moment(row, 12),
                    Objects.requireNonNullElse(row.getString(13), ""),
                    row.getBoolean(14)));
    return new Violation(
        row.getString(1),
        row.getString(2),
        row.getString(3),
        row.getString(4),
        Optional.ofNullable(row.getString(5)),
        row.getString(6),
        row.getString(7),
        row.getString(8),
        moment(row, 9),
        row.getString(15),
        moment(row, 16),
        Severity.valueOf(row.getString(10)),
        resolution,
        row.getObject(17) == null ? Optional.empty() : Optional.of(moment(row, 17)));
  }

  private static Instant moment(ResultSet row, int column) throws SQLException {
    return row.getObject(column, LocalDateTime.class).toInstant(ZoneOffset.UTC);
  }

  private static OptionalLong number(ResultSet row, int column) throws SQLException {
    long value = row.getLong(column);
    return row.wasNull() ? OptionalLong.empty() : OptionalLong.of(value);
  }
}
