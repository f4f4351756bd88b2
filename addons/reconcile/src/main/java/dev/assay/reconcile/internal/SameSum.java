package dev.assay.reconcile.internal;

import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Description;
import dev.assay.rule.Field;
import dev.assay.rule.Observation;
import dev.assay.rule.Verdict;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.text.Text;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** A column adds up to the same number on both sides. */
public record SameSum(String column, Optional<BigDecimal> margin) implements Total {
  @Override
  public Description describe() {
    return new Description(
        "sameSum",
        List.of(column),
        margin.<List<Object>>map(List::of).orElse(List.of()),
        "same sum of " + column + margin.map(most -> " within " + Text.value(most)).orElse(""));
  }

  @Override
  public Tally tally(Sides sides) {
    Pair pair = sides.pair(column);
    return Tally.of(
        sides,
        side -> side.role().blame(() -> sum(pair.on(side))),
        (source, target) ->
            judge(source.value(Tally.VALUE), target.value(Tally.VALUE), pair.sensitive()));
  }

  private Expr sum(Field field) {
    field.require(field.family().isNumber(), "a sum needs numbers; use sameChecksum()");
    if (Floats.holds(field)) {
      field.require(
          margin.isPresent(), "its sum depends on the order of rows; give sameSum() a margin");
      return Aggregation.SUM.of(Floats.asDouble(field));
    }
    return field.family() == TypeFamily.INTEGER
        ? Digest.sum(field.value())
        : Aggregation.SUM.of(field.value());
  }

  /** The message gives only the difference: the sum of one row is that row's value. */
  private Verdict judge(Optional<Object> source, Optional<Object> target, boolean masked) {
    if (source.isEmpty() && target.isEmpty()) {
      return Verdict.of(true, "no values on either side");
    } else if (source.isEmpty() || target.isEmpty()) {
      return Verdict.of(false, "no values in the " + (source.isEmpty() ? "source" : "target"));
    } else if (!isFinite(source.get()) || !isFinite(target.get())) {
      return Verdict.of(false, "a sum is NaN or infinite");
    }
    BigDecimal surplus =
        new BigDecimal(target.get().toString()).subtract(new BigDecimal(source.get().toString()));
    boolean passed = surplus.abs().compareTo(margin.orElse(BigDecimal.ZERO)) <= 0;
    String difference =
        surplus.signum() == 0
            ? "the sums are equal"
            : masked
                ? "the sums differ by a masked amount"
                : "the target's sum is %s %s"
                    .formatted(
                        Text.value(surplus.abs().stripTrailingZeros()),
                        surplus.signum() > 0 ? "higher" : "lower");
    return masked
        ? Verdict.of(passed, difference)
        : Verdict.of(passed, difference, Observation.ofFigure(surplus));
  }

  private static boolean isFinite(Object sum) {
    return !(sum instanceof Double number) || Double.isFinite(number);
  }
}
