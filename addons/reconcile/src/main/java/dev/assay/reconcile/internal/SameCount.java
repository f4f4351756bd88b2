package dev.assay.reconcile.internal;

import dev.assay.rule.Description;
import dev.assay.rule.Observation;
import dev.assay.rule.Verdict;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.Text;
import java.util.List;
import java.util.Optional;

/** Both sides have the same number of rows or, given a column, of distinct values in it. */
public record SameCount(Optional<String> column) implements AggregateComparison {
  @Override
  public Description describe() {
    return column.isEmpty()
        ? Description.of("sameRowCount", List.of(), "same row count")
        : new Description(
            "sameDistinctCount",
            List.of(column.get()),
            List.of(),
            "same distinct count of " + column.get());
  }

  /** Counts hashes, which neither a collation nor a key that Redshift trusts can merge. */
  @Override
  public Expr aggregate(Side side, Sides sides) {
    return column
        .map(name -> CanonicalText.of(sides.pair(name), side, sides))
        .map(text -> Aggregation.COUNT_DISTINCT.of(SqlFunction.MD5.of(text)))
        .orElse(Aggregation.ROWS.of());
  }

  /** The observed value is how many more the target has. */
  @Override
  public Verdict judge(Optional<Number> source, Optional<Number> target, Sides sides) {
    long inSource = source.orElseThrow().longValue();
    long inTarget = target.orElseThrow().longValue();
    String message = message(inSource, inTarget, column.isEmpty() ? "row" : "distinct value");
    return Verdict.of(inSource == inTarget, message, Observation.ofCount(inTarget - inSource));
  }

  static String message(long source, long target, String noun) {
    return Text.count(source, noun)
        + (source == target
            ? " on each side"
            : " in the source, " + Text.number(target) + " in the target");
  }
}
