package dev.assay.internal.plan;

import dev.assay.rule.BadRows;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.util.Lists;
import java.util.List;

/** The rows of a scan that a condition with window functions picks. */
record WindowedRows(Select scan, Expr isBad) implements BadRows {
  @Override
  public Select select(List<Expr> items) {
    Select marked =
        scan.items(
            Lists.plus(
                SubqueryLabels.labelled("c", items),
                List.of(isBad.then(Expr.literal(1)).as("bad"))));
    return Select.of(SubqueryLabels.restored("marked", "c", items), marked.as("marked"))
        .where(Expr.name("marked", "bad").isNotNull());
  }
}
