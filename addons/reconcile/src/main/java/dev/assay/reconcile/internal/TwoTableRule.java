package dev.assay.reconcile.internal;

import dev.assay.rule.Dimension;
import dev.assay.rule.ExternalRule;

/** A rule on two tables, which only a reconciliation can evaluate. */
public sealed interface TwoTableRule extends ExternalRule permits SameRows, AggregateComparison {
  @Override
  default String reason() {
    return "this check compares two tables; put it in a Reconciliation";
  }

  @Override
  default Dimension dimension() {
    return Dimension.CONSISTENCY;
  }
}
