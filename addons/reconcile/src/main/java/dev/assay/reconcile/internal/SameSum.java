package dev.assay.reconcile.internal;

import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Description;
import dev.assay.rule.Field;
import dev.assay.rule.Observation;
import dev.assay.rule.Verdict;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.text.Text;
import dev.assay.util.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** A column adds up to the same number on both sides. */
public record SameSum(String column, Optional<BigDecimal> margin) implements AggregateComparison {
  @Override
  public Description describe() {
    return new Description(
        "sameSum",
        List.of(column),
        margin.<List<Object>>map(List::of).orElse(List.of()),
        "same sum of " + column + margin.map(most -> " within " + Text.value(most)).orElse(""));
  }

  @Override
  public Expr aggregate(Side side, Sides sides) {
    Field field = side.column(sides.pair(column));
    return side.namingErrors(() -> sum(field));
  }

  private Expr sum(Field field) {
    field.require(field.family().isNumber(), "a sum needs numbers; use sameChecksum()");
    if (field.isFloating()) {
      field.require(
          margin.isPresent(), "its sum depends on the order of rows; give sameSum() a margin");
      return Aggregation.SUM.of(field.asDouble());
    }
    return field.family() == TypeFamily.INTEGER
        ? RowHash.sum(field.value())
        : Aggregation.SUM.of(field.value());
  }

  /** The message gives only the difference: the sum of one row is that row's value. */
  @Override
  public Verdict judge(Optional<Number> source, Optional<Number> target, Sides sides) {
    if (source.isEmpty() && target.isEmpty()) {
      return Verdict.of(true, "no values on either side");
    } else if (source.isEmpty() || target.isEmpty()) {
      return Verdict.of(false, "no values in the " + (source.isEmpty() ? "source" : "target"));
    } else if (!Values.isFinite(source.get()) || !Values.isFinite(target.get())) {
      return Verdict.of(false, "a sum is NaN or infinite");
    }
    BigDecimal surplus = Values.decimal(target.get()).subtract(Values.decimal(source.get()));
    boolean passed = surplus.abs().compareTo(margin.orElse(BigDecimal.ZERO)) <= 0;
    String equal = "the sums are equal";
    if (sides.pair(column).sensitive()) {
      return Verdict.of(
          passed, surplus.signum() == 0 ? equal : "the sums differ by a masked amount");
    }
    String amount = Text.value(surplus.abs().stripTrailingZeros());
    String unequal =
        "the target's sum is " + amount + (surplus.signum() > 0 ? " higher" : " lower");
    return Verdict.of(
        passed, surplus.signum() == 0 ? equal : unequal, Observation.ofFigure(surplus));
  }
}
