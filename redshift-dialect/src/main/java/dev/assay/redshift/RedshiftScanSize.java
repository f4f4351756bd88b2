package dev.assay.redshift;

import static dev.assay.redshift.RedshiftSyntax.SYNTAX;

import dev.assay.catalog.ScanSize;
import dev.assay.catalog.Table;
import dev.assay.dialect.Statements;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Estimates a scan, which is never free: it waits in a queue with others', or is billed. */
final class RedshiftScanSize {
  private RedshiftScanSize() {}

  static Optional<ScanSize> of(Table table, Statements statements) throws SQLException {
    return rows(table, statements).map(rows -> new ScanSize(rows, rows, false));
  }

  /** SVV_TABLE_INFO needs no ANALYZE, but lacks views and empty tables, and takes a grant. */
  private static Optional<Long> rows(Table table, Statements statements) throws SQLException {
    if (table.facts() instanceof LocalRelation local && local.isTable() && local.mayReadHealth()) {
      Select info = local.info(List.of(Expr.name("estimated_visible_rows")));
      List<Long> rows = statements.rows(info.sql(SYNTAX), row -> row.getLong(1));
      if (!rows.isEmpty()) {
        return Optional.of(rows.get(0));
      }
    }
    Select scan = Select.of(List.of(Expr.literal(1)), table.source());
    return QueryPlan.of(scan.sql(SYNTAX), statements).rows();
  }
}
