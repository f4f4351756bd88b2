package dev.assay.internal.checks;

import dev.assay.rule.BadRows;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Rows;
import dev.assay.rule.SetRule;
import dev.assay.sql.Source;
import java.util.List;

/** The caller's query returns nothing. */
public record NoRows(String sql) implements SetRule {
  @Override
  public Description describe() {
    return Description.ofSql("noRows", List.of(), "no rows in " + Descriptions.sql(sql), sql);
  }

  @Override
  public Dimension dimension() {
    return Dimension.CONSISTENCY;
  }

  @Override
  public BadRows badRows(Rows rows) {
    return rows.allOf(new Source.Query(sql));
  }
}
