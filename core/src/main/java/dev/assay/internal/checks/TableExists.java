package dev.assay.internal.checks;

import dev.assay.catalog.Table;
import dev.assay.rule.Description;
import dev.assay.rule.SchemaRule;
import dev.assay.rule.Verdict;
import dev.assay.text.Text;
import java.util.List;

/** The catalog has the table. */
public record TableExists() implements SchemaRule {
  @Override
  public Description describe() {
    return Descriptions.of("tableExists", List.of());
  }

  @Override
  public Verdict judge(Table table) {
    return Verdict.of(true, "it has " + Text.count(table.columns().size(), "column"));
  }

  @Override
  public boolean judgesMissingTable() {
    return true;
  }
}
