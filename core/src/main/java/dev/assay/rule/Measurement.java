package dev.assay.rule;

import dev.assay.sql.Expr;
import dev.assay.util.Lists;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates to compute, and the function that turns their values into a result.
 *
 * @param conclusion a pure function of the readings, which come in the order of the measures
 */
public record Measurement<T>(List<Measure> measures, Function<Readings, T> conclusion) {
  /** A measurement of aggregates over the rows that the check applies to. */
  public static <T> Measurement<T> of(
      List<? extends Expr> aggregates, Function<Readings, T> conclusion) {
    return new Measurement<>(aggregates.stream().map(Measure::of).toList(), conclusion);
  }

  /** A measurement of one count. */
  public static Measurement<Long> count(Measure count) {
    return new Measurement<>(List.of(count), readings -> readings.count(0));
  }

  /** How many readings its conclusion takes. */
  public int width() {
    return measures.stream().mapToInt(measure -> measure.aggregates().size()).sum();
  }

  /** The same measures, with a further conclusion. */
  public <R> Measurement<R> map(Function<T, R> further) {
    return new Measurement<>(measures, conclusion.andThen(further));
  }

  /** The measures of both, with one conclusion from their two. */
  public <U, R> Measurement<R> and(Measurement<U> other, BiFunction<T, U, R> both) {
    int split = width();
    return new Measurement<>(
        Lists.plus(measures, other.measures),
        readings -> {
          List<@Nullable Object> values = readings.values();
          return both.apply(
              conclusion.apply(new Readings(values.subList(0, split))),
              other.conclusion.apply(new Readings(values.subList(split, values.size()))));
        });
  }
}
