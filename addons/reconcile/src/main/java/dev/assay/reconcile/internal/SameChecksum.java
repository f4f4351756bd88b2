package dev.assay.reconcile.internal;

import dev.assay.rule.Description;
import dev.assay.rule.Verdict;
import dev.assay.sql.Expr;
import dev.assay.text.Text;
import java.util.List;
import java.util.Optional;

/** The hashes of all rows add up to the same number. */
public record SameChecksum() implements AggregateComparison {
  @Override
  public Description describe() {
    return Description.of("sameChecksum", List.of(), "same checksum");
  }

  @Override
  public Expr aggregate(Side side, Sides sides) {
    return RowHash.sum(RowHash.of(sides.compared(), side, sides).number());
  }

  @Override
  public Verdict judge(Optional<Number> source, Optional<Number> target, Sides sides) {
    boolean same = RowHash.checksum(source).equals(RowHash.checksum(target));
    String columns = Text.count(sides.compared().size(), "column");
    String rows = SameCount.message(sides.source().rowCount(), sides.target().rowCount(), "row");
    return Verdict.of(same, (same ? "equal" : "different") + " over " + columns + "; " + rows);
  }
}
