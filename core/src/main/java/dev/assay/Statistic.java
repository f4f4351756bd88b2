package dev.assay;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.checks.FailingRowsMetric;
import dev.assay.internal.checks.MetricInRange;
import dev.assay.internal.checks.Range;
import dev.assay.rule.Metric;
import dev.assay.sql.Comparison;
import dev.assay.util.Arguments;
import java.math.BigDecimal;

/**
 * A value computed over the rows, such as their count. A comparison makes a check of it, which
 * fails if there is no value.
 */
public final class Statistic {
  private final Metric metric;

  private Statistic(Metric metric) {
    this.metric = requireNonNull(metric, "metric is null");
  }

  /** A statistic of your own kind. */
  public static Statistic of(Metric metric) {
    return new Statistic(metric);
  }

  public Metric metric() {
    return metric;
  }

  public Check.OfAggregate atLeast(Object bound) {
    return in(Range.of(Comparison.AT_LEAST, bound));
  }

  public Check.OfAggregate atMost(Object bound) {
    return in(Range.of(Comparison.AT_MOST, bound));
  }

  public Check.OfAggregate greaterThan(Object bound) {
    return in(Range.of(Comparison.GREATER, bound));
  }

  public Check.OfAggregate lessThan(Object bound) {
    return in(Range.of(Comparison.LESS, bound));
  }

  public Check.OfAggregate equalTo(Object value) {
    return in(Range.of(Comparison.EQUAL, value));
  }

  public Check.OfAggregate notEqualTo(Object value) {
    return in(Range.of(Comparison.NOT_EQUAL, value));
  }

  /** The value lies between the bounds, or on one. */
  public Check.OfAggregate between(Object low, Object high) {
    return in(Range.between(low, high));
  }

  /** The value is no further from the target than the margin. */
  public Check.OfAggregate closeTo(Number target, Number margin) {
    return in(Range.closeTo(target, margin));
  }

  private Check.OfAggregate in(Range range) {
    if (metric instanceof FailingRowsMetric share && share.unit() != FailingRowsMetric.Unit.ROWS) {
      // A percentage in place of a share would make a check that cannot fail.
      range
          .description()
          .arguments()
          .forEach(
              bound ->
                  Arguments.check(
                      bound instanceof BigDecimal number && number.compareTo(BigDecimal.ONE) <= 0,
                      "a share is from 0 to 1, but is " + bound));
    }
    return Expectations.check(new MetricInRange(metric, range));
  }

  @Override
  public String toString() {
    return metric.describe().text();
  }
}
