package dev.assay.profile.internal.histogram;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.TypeFamily;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Distribution;
import dev.assay.rule.Field;
import dev.assay.util.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Chooses round bins for numbers. */
final class NumberBins {
  /** Widths are these times a power of ten. They lie so close that one gives 11 to 16 bins. */
  private static final List<Integer> WIDTHS = List.of(10, 15, 20, 25, 30, 40, 50, 60, 80);

  private NumberBins() {}

  static Bins of(Field field, ColumnProfile column) {
    ColumnProfile.Range range = column.range().orElseThrow();
    Optional<Bins> perValue = perValue(field, column, range);
    if (perValue.isPresent()) {
      return perValue.get();
    }
    UsualRange usual =
        UsualRange.of(column, value -> Optional.of(Values.decimal((Number) value))).orElseThrow();
    BigDecimal span = usual.span();
    List<BigDecimal> edges =
        IntStream.iterate(span.precision() - span.scale() - 3, power -> power + 1)
            .boxed()
            .flatMap(power -> WIDTHS.stream().map(width -> BigDecimal.valueOf(width, -power)))
            .filter(width -> width.stripTrailingZeros().scale() <= mostDecimals(field))
            .flatMap(width -> usual.edges(width).stream())
            .findFirst()
            .orElseThrow();
    // An edge at the greatest value would give it a bin of its own.
    Stream<Object> inner =
        edges.stream()
            .map(edge -> like(range.min(), edge))
            .filter(edge -> Bins.compare(edge, range.max()) < 0);
    return Bins.between(field, range.min(), inner, range.max());
  }

  /**
   * A bin for each integer, if they are few. A value that a sample missed falls into a gap's bin.
   */
  private static Optional<Bins> perValue(
      Field field, ColumnProfile column, ColumnProfile.Range range) {
    if (!(range.min() instanceof Long min && range.max() instanceof Long max)) {
      return Optional.empty();
    } else if (Long.compareUnsigned(max - min, Bins.MOST) < 0) {
      return Optional.of(
          Bins.between(field, min, LongStream.rangeClosed(min, max).mapToObj(value -> value), max));
    }
    Distribution values = column.approximate();
    List<Long> known =
        Stream.of(
                Stream.<Object>of(min, max),
                values.percentiles().values().stream(),
                values.top().stream().map(Distribution.Frequency::value))
            .flatMap(some -> some)
            .map(value -> ((Number) value).longValue())
            .distinct()
            .toList();
    if (Math.max(known.size(), values.distinct().orElse(Long.MAX_VALUE)) >= Bins.MOST) {
      return Optional.empty();
    }
    Stream<Object> edges = known.stream().flatMap(value -> Stream.of(value, value + 1));
    return Optional.of(new Bins(field, Bins.between(field, min, edges, max).lows(), max, true));
  }

  /** A width that is finer than the values would leave some bins fewer of them than others. */
  private static int mostDecimals(Field field) {
    if (field.family() == TypeFamily.INTEGER) {
      return 0;
    }
    ColumnType type = field.type();
    return type.name().matches("numeric|decimal") && type.size() > 0
        ? type.scale()
        : Integer.MAX_VALUE;
  }

  private static Object like(Object value, BigDecimal edge) {
    if (value instanceof Long) {
      return edge.longValue();
    } else if (value instanceof Float) {
      return edge.floatValue();
    } else if (value instanceof Double) {
      return edge.doubleValue();
    }
    return new BigDecimal(edge.stripTrailingZeros().toPlainString());
  }
}
