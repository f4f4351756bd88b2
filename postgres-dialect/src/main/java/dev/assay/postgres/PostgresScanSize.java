package dev.assay.postgres;

import static dev.assay.postgres.PostgresSyntax.SYNTAX;

import dev.assay.catalog.ScanSize;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.dialect.Statements;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Estimates a scan from its plan, and from the files of the tables that the plan names. */
final class PostgresScanSize {
  /**
   * A node's rows are those that pass its filter, so each table is measured apart: by its density
   * when it was last analysed, else as if its rows had 32 bytes, the least that one with a value
   * has.
   */
  private static final String SIZES =
      """
      WITH plan AS (SELECT CAST(? AS jsonb) -> 0 -> 'Plan' AS top)
      SELECT min(CAST(top ->> 'Plan Rows' AS float8)), max(CAST(node ->> 'Plan Rows' AS float8)),
        sum(pg_catalog.pg_relation_size(c.oid) * CASE WHEN c.reltuples > 0 AND c.relpages > 0
          THEN CAST(c.reltuples AS float8) / c.relpages / pg_catalog.current_setting('block_size')::int
          ELSE 1.0 / 32 END),
        bool_or(node ->> 'Node Type' IN ('Foreign Scan', 'Custom Scan')
          OR (node ->> 'Relation Name' IS NOT NULL AND c.oid IS NULL)),
        (SELECT relkind = 'v' FROM pg_catalog.pg_class WHERE oid = pg_catalog.to_regclass(?))
      FROM plan CROSS JOIN pg_catalog.jsonb_path_query(top, 'strict $.**') node
      LEFT JOIN pg_catalog.pg_namespace n ON n.nspname = CAST(node ->> 'Schema' AS name)
      LEFT JOIN pg_catalog.pg_class c
        ON c.relnamespace = n.oid AND c.relname = CAST(node ->> 'Relation Name' AS name)
      WHERE node ->> 'Node Type' IS NOT NULL""";

  private PostgresScanSize() {}

  static Optional<ScanSize> of(Table table, Statements statements) throws SQLException {
    // Without its columns, a view's plan would lack the joins and subqueries that fill them.
    List<Expr> columns =
        table.columns().stream()
            .filter(TableColumn::readable)
            .map(column -> Expr.name(column.name()))
            .toList();
    String query = Select.of(columns, table.source()).sql(SYNTAX);
    String plan =
        statements.rows("EXPLAIN (VERBOSE, FORMAT JSON) " + query, row -> row.getString(1)).get(0);
    return statements
        .list(SIZES, PostgresScanSize::read, plan, table.name().orElseThrow().sql(SYNTAX))
        .get(0);
  }

  private static Optional<ScanSize> read(ResultSet row) throws SQLException {
    long planned = Math.round(row.getDouble(1));
    long largestStep = Math.round(row.getDouble(2));
    long stored = Math.round(row.getDouble(3));
    boolean readsElsewhere = row.getBoolean(4);
    boolean isView = row.getBoolean(5);
    if (readsElsewhere) {
      return Optional.empty();
    }
    // The planner gives ten pages to each table or partition that was never analysed, even if
    // empty.
    return Optional.of(
        isView
            ? new ScanSize(planned, Math.max(largestStep, stored), true)
            : new ScanSize(Math.min(planned, stored), stored, true));
  }
}
