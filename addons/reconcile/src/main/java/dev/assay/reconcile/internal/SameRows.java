package dev.assay.reconcile.internal;

import dev.assay.rule.Description;
import dev.assay.text.Text;
import java.util.List;

/** Each key is on both sides, once, with the same values. */
public record SameRows(List<String> key) implements TwoTableRule {
  @Override
  public Description describe() {
    return new Description("sameRowsBy", key, List.of(), "same rows by " + Text.columns(key));
  }

  @Override
  public boolean countsRows() {
    return true;
  }
}
