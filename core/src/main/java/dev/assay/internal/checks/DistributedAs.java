package dev.assay.internal.checks;

import dev.assay.rule.AggregateRule;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Field;
import dev.assay.rule.Measurement;
import dev.assay.rule.Observation;
import dev.assay.rule.Readings;
import dev.assay.rule.Rows;
import dev.assay.rule.Verdict;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.text.Text;
import dev.assay.util.Arguments;
import dev.assay.util.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The values' shares are within a total variation distance of those that the weights give. */
public record DistributedAs(
    String column, List<Object> values, List<BigDecimal> weights, BigDecimal limit)
    implements AggregateRule {
  public static DistributedAs of(String column, Map<?, ? extends Number> given, Number limit) {
    Map<Object, BigDecimal> weights = new HashMap<>();
    given.forEach(
        (value, weight) ->
            weights.merge(Values.of(value), Numbers.amount(weight, "a weight"), BigDecimal::add));
    Arguments.check(
        weights.values().stream().anyMatch(weight -> weight.signum() > 0),
        "give at least one weight above 0");
    Arguments.check(
        weights.size() <= ContainsAll.MOST_VALUES, "a distribution has at most 1,000 values");
    List<Object> values = List.copyOf(Values.setOf(weights.keySet()));
    return new DistributedAs(
        column,
        values,
        values.stream().map(weights::get).toList(),
        Numbers.fraction(limit, "the distance"));
  }

  @Override
  public Description describe() {
    List<String> shown =
        each()
            .mapToObj(i -> Text.list(pair(i).subList(0, 1)) + ": " + Text.value(weights.get(i)))
            .toList();
    return Description.of(
        "distributedAs",
        List.of(column),
        "distributed as (" + Text.list(shown) + ") within " + Text.value(limit),
        each().mapToObj(this::pair).toList(),
        limit);
  }

  @Override
  public Dimension dimension() {
    return Dimension.ACCURACY;
  }

  @Override
  public Measurement<Verdict> measure(Rows rows) {
    Field field = rows.column(column);
    List<Expr> counts = new ArrayList<>(List.of(Aggregation.rowsWhere(field.value().isNotNull())));
    values.forEach(value -> counts.add(Aggregation.rowsWhere(field.in(List.of(value)))));
    return Measurement.of(counts, this::judge);
  }

  /** What some values lack, others have too much of, so the shortfalls alone are the distance. */
  private Verdict judge(Readings counts) {
    if (counts.count(0) == 0) {
      return Verdict.of(false, "there is no value");
    }
    BigDecimal rows = BigDecimal.valueOf(counts.count(0));
    BigDecimal total = weights.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    BigDecimal shortfall = BigDecimal.ZERO;
    for (int i = 0; i < weights.size(); i++) {
      BigDecimal found = BigDecimal.valueOf(counts.count(i + 1)).multiply(total);
      shortfall = shortfall.add(weights.get(i).multiply(rows).subtract(found).max(BigDecimal.ZERO));
    }
    BigDecimal whole = rows.multiply(total);
    BigDecimal distance = shortfall.divide(whole, MathContext.DECIMAL128);
    return Verdict.of(
        shortfall.compareTo(limit.multiply(whole)) <= 0,
        "distance is " + MetricInRange.figure(distance),
        Observation.ofCount(distance));
  }

  private IntStream each() {
    return IntStream.range(0, values.size());
  }

  private List<Object> pair(int index) {
    return List.of(values.get(index), weights.get(index));
  }
}
