package dev.assay.rule;

import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import java.util.List;
import java.util.Optional;

/**
 * The rows that break a row or set rule. Their count, their samples and the violation query are all
 * made from this one definition. {@link Rows} makes the usual kinds.
 */
public interface BadRows {
  /** What a key check makes of a key with a NULL part. */
  enum Nulls {
    SKIPPED,
    /** NULL equals NULL. */
    EQUAL,
    /** The row is bad, shared or not. */
    FAIL
  }

  /** The rows of {@link Rows#withoutParent}. */
  interface Orphans extends BadRows {
    List<Field> key();

    Rows parents();

    List<Field> parentKey();
  }

  /** A query for these items of each bad row. */
  Select select(List<Expr> items);

  /** The number of bad rows. */
  default Measurement<Long> count() {
    Source listed = select(List.of(Expr.literal(1).as("one"))).as("bad");
    return Measurement.count(Measure.of(Scan.of(Scan.Cost.SORT, listed), Aggregation.ROWS.of()));
  }

  /** What the message should add to the count, such as "; 2 keys repeated". */
  default Measurement<String> remark() {
    return Measurement.of(List.of(), none -> "");
  }

  /** The condition that makes a row bad, if it depends on no other row. */
  default Optional<Expr> condition() {
    return Optional.empty();
  }
}
