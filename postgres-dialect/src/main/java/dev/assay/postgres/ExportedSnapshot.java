package dev.assay.postgres;

import dev.assay.dialect.SharedSnapshot;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import dev.assay.sql.Expr;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A snapshot from {@code pg_export_snapshot}. It fixes the rows, but not what a query means. A
 * verbose plan shows that, with names resolved and with views and policies expanded.
 */
record ExportedSnapshot(String id, Snapshot.Options options) implements SharedSnapshot {
  /**
   * Each connection has its own remote snapshots, temporary tables and start of the transaction. No
   * view lists settings such as {@code app.tenant}. A removed subplan hides its conditions.
   */
  private static final Pattern OWN_TO_A_CONNECTION =
      Pattern.compile(
          "Foreign Scan|Subplans Removed|pg_temp|CURRENT_DATE|CURRENT_TIME|LOCALTIME"
              + "|\\b(now|transaction_timestamp|current_setting|currval|lastval|\\w+_to_xml|(pg|txid|inet)_\\w+)\\(");

  /**
   * A replica can have a snapshot with the same id, so the server is compared too. There is no row
   * if the plan calls a user's function that may read the session.
   */
  private static final String SESSION =
      """
      SELECT pg_catalog.concat_ws(' ', pg_catalog.pg_postmaster_start_time(),
        pg_catalog.pg_current_snapshot(), session_user, current_user,
        (SELECT pg_catalog.array_agg(name || '=' || setting ORDER BY name) FROM pg_catalog.pg_settings
          WHERE name NOT IN ('application_name', 'idle_in_transaction_session_timeout')))
      WHERE NOT EXISTS (SELECT FROM pg_catalog.pg_proc WHERE oid >= 16384 AND provolatile <> 'i'
        AND pg_catalog.strpos(?, pg_catalog.quote_ident(proname) || '(') > 0)""";

  /** The exporting transaction is idle while it waits for the others. */
  static ExportedSnapshot export(Snapshot.Options options, Statements statements)
      throws SQLException {
    String export =
        "SET LOCAL idle_in_transaction_session_timeout = 0; SELECT pg_catalog.pg_export_snapshot()";
    return new ExportedSnapshot(statements.rows(export, row -> row.getString(1)).get(0), options);
  }

  @Override
  public Snapshot join(Statements other) {
    String importing = "SET TRANSACTION SNAPSHOT " + Expr.literal(id).sql(PostgresSyntax.SYNTAX);
    return new PostgresSnapshot(options, other, List.of(importing));
  }

  @Override
  public Optional<String> fingerprint(String query, Statements statements) throws SQLException {
    String plan =
        String.join(
            "\n",
            statements.rows("EXPLAIN (VERBOSE, COSTS OFF) " + query, row -> row.getString(1)));
    return OWN_TO_A_CONNECTION.matcher(plan).find()
        ? Optional.empty()
        : statements.list(SESSION, row -> row.getString(1) + plan, plan).stream().findFirst();
  }

  @Override
  public boolean isStale(Statements other) throws SQLException {
    return StaleSnapshot.test(other).isStale();
  }
}
