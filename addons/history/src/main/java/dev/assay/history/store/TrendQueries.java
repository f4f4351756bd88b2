package dev.assay.history.store;

import dev.assay.history.session.Strings;
import dev.assay.history.session.WriteSession;
import dev.assay.pipeline.history.CheckRun;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Reads the figures that trends are judged by, and lets a person accept one that failed. */
public final class TrendQueries {
  private TrendQueries() {}

  /**
   * A run counts unless the figure failed in it, even as a warning, or its rows were turned away.
   */
  static Baseline baseline(HistoryStore store, Audit audit, String checkId, TrendModel model)
      throws SQLException {
    WriteSession session = store.session();
    String sql =
        """
        SELECT MAX(metric), COUNT(accepted_at) %s AND subject = '%s' AND check_id = %s AND metric IS NOT NULL
        GROUP BY run_id
        HAVING COUNT(accepted_at) > 0 OR COUNT(CASE WHEN is_baseline AND status <> 'FAILED' THEN 1 END) = COUNT(*)
        ORDER BY MAX(checked_at) DESC, run_id DESC %s"""
            .formatted(
                HistoryQueries.from(store, Tables.LOGS, audit.table()),
                audit.subject(),
                session.text(checkId),
                session.limit(model.mostRuns()));
    List<Baseline.Figure> past =
        new ArrayList<>(
            session.rows(
                sql, row -> new Baseline.Figure(row.getBigDecimal(1), row.getLong(2) > 0)));
    Collections.reverse(past);
    return Baseline.of(past, model.runs());
  }

  /** The trends whose latest figure failed, and has not been accepted. */
  public static List<CheckRun> failing(HistoryStore store, String table) throws SQLException {
    String sql =
        """
        SELECT %s FROM (
          SELECT logs.*, ROW_NUMBER() OVER (PARTITION BY subject, check_id
            ORDER BY checked_at DESC, run_id DESC, CASE WHEN status = 'FAILED' THEN 0 ELSE 1 END) AS place
          FROM %s AS logs WHERE table_name = %s AND metric IS NOT NULL
            AND (check_id LIKE '%s-%%' OR check_id LIKE '%s-%%')) AS latest
        WHERE place = 1 AND status = 'FAILED' AND accepted_at IS NULL
        ORDER BY checked_at, run_id, check_number"""
            .formatted(
                HistoryQueries.LOG_COLUMNS,
                store.quoted(Tables.LOGS),
                store.session().text(Tables.tableName(table)),
                TrendModel.NearLast.KIND,
                TrendModel.Usual.KIND);
    return store.session().rows(sql, HistoryQueries::check);
  }

  public static long accept(HistoryStore store, CheckRun figure, String by) throws SQLException {
    WriteSession session = store.session();
    return session.execute(
        "UPDATE %s SET accepted_by = %s, accepted_at = %s WHERE table_name = %s AND check_id = %s AND subject = '%s' AND run_id = %s AND metric IS NOT NULL"
            .formatted(
                store.quoted(Tables.LOGS),
                session.text(Strings.truncate(by, Tables.NAME_BYTES)),
                session.timestamp(Instant.now()),
                session.text(figure.table()),
                session.text(figure.checkId()),
                figure.subject(),
                session.text(figure.runId())));
  }
}
