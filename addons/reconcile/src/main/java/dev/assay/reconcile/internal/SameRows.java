package dev.assay.reconcile.internal;

import static java.util.stream.Collectors.joining;

import dev.assay.rule.Description;
import dev.assay.text.Text;
import java.util.List;

/** Each key is on both sides, once, with the same values or with ones within their margins. */
public record SameRows(List<String> key, List<ColumnMargin> margins) implements TwoTableRule {
  @Override
  public Description describe() {
    List<Description> described = margins.stream().map(ColumnMargin::describe).toList();
    String within = described.stream().map(margin -> ", " + margin.text()).collect(joining());
    return new Description(
        "sameRowsBy", key, List.copyOf(described), "same rows by " + Text.columns(key) + within);
  }

  @Override
  public boolean countsRows() {
    return true;
  }
}
