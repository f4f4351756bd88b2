package dev.assay.rule;

import dev.assay.sql.Expr;
import java.util.List;
import java.util.Optional;

/**
 * Aggregates that one statement must compute together. Checks that need equal measures share them.
 *
 * @param over empty for the rows that the check applies to, until the planner fills it in
 */
public record Measure(List<Expr> aggregates, Optional<Scan> over) {
  /** An aggregate over the rows that the check applies to. */
  public static Measure of(Expr aggregate) {
    return new Measure(List.of(aggregate), Optional.empty());
  }

  /** An aggregate over a scan. */
  public static Measure of(Scan scan, Expr aggregate) {
    return new Measure(List.of(aggregate), Optional.of(scan));
  }

  /** The scan of a measure that has been planned. */
  public Scan scan() {
    return over.orElseThrow();
  }
}
