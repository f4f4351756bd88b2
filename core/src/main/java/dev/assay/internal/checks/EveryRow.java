package dev.assay.internal.checks;

import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import java.util.List;

/** The caller's SQL condition holds. */
public record EveryRow(String sql) implements RowRule {
  @Override
  public Description describe() {
    return Description.ofSql("everyRow", List.of(), Descriptions.sql(sql), sql);
  }

  @Override
  public Dimension dimension() {
    return Dimension.CONSISTENCY;
  }

  @Override
  public Expr holds(Rows row) {
    return row.sql(sql);
  }

  @Override
  public boolean reportsSkippedRows() {
    return true;
  }
}
