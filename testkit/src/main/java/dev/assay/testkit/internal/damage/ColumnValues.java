package dev.assay.testkit.internal.damage;

import dev.assay.addon.Database;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import java.util.List;

/** The values of one column in some rows. */
record ColumnValues(Rows rows, Field field) {
  Select select(Expr... aggregates) {
    return rows.select(List.of(aggregates));
  }

  /** One more than the largest number. A subquery, so that no cell value reaches the SQL log. */
  Expr next() {
    return Expr.template(
        "(CAST({0} AS NUMERIC(38, 0)) + 1)",
        new Expr.Subquery(select(Aggregation.MAX.of(field.value()))));
  }

  boolean lack(Object value, Database database) {
    return database.query(select(Aggregation.rowsWhere(field.in(List.of(value))))).get(0).count(0)
        == 0;
  }
}
