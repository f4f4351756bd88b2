package dev.assay.internal.plan;

import dev.assay.rule.BadRows;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import java.util.List;

/** Every row of a query other than the suite's, as {@code noRows} finds them. */
record OtherRows(Rows rows) implements BadRows {
  @Override
  public Select select(List<Expr> items) {
    return rows.select(items);
  }
}
