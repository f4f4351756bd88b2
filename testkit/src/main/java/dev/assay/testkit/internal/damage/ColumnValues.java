package dev.assay.testkit.internal.damage;

import dev.assay.addon.Database;
import dev.assay.rule.Field;
import dev.assay.rule.Readings;
import dev.assay.rule.Rows;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;

/** Queries the values of one column in some rows. */
record ColumnValues(Database database, Rows rows, Field field) {
  Readings read(Expr aggregate) {
    return database.query(rows.select(List.of(aggregate))).get(0);
  }

  /** One more than the largest number. A subquery, so that no cell value reaches the SQL log. */
  Expr next() {
    Expr largest = new Expr.Subquery(rows.select(List.of(Aggregation.MAX.of(field.value()))));
    return SqlFunction.PLUS.of(largest.cast("NUMERIC(38, 0)"), Expr.literal(1));
  }

  boolean lack(Object value) {
    return read(Aggregation.rowsWhere(field.in(List.of(value)))).count(0) == 0;
  }
}
