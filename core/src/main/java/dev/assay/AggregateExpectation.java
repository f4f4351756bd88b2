package dev.assay;

import dev.assay.internal.checks.WarningThresholdRule;
import dev.assay.rule.AggregateRule;
import dev.assay.rule.Rule;
import dev.assay.util.Arguments;

/** One check that judges a value computed over the rows, such as their count. */
public sealed interface AggregateExpectation extends DataExpectation<Check.OfAggregate>
    permits Check.OfAggregate, ColumnChain.OfAggregateRule {
  /** Fails as a warning where this check holds and the stricter one does not. */
  default Check.OfAggregate warningUnless(AggregateExpectation stricter) {
    Rule strict = stricter.check().rule();
    Arguments.check(
        stricter.equals(Check.of(strict)),
        "put when(), per() and labels after warningUnless(), not inside it");
    return (Check.OfAggregate)
        check()
            .withRule(
                new WarningThresholdRule((AggregateRule) check().rule(), (AggregateRule) strict));
  }
}
