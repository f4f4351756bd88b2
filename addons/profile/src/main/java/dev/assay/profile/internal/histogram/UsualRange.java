package dev.assay.profile.internal.histogram;

import dev.assay.profile.ColumnProfile;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The range of a column without its outliers, as numbers. */
record UsualRange(BigDecimal low, BigDecimal high) {
  /** Up to here, the 1st or the 99th percentile is the extreme itself. */
  private static final int FEW_VALUES = 100;

  /** Tukey's fence for outliers, in interquartile ranges. */
  private static final BigDecimal FENCE = new BigDecimal("1.5");

  /**
   * From the 1st to the 99th percentile. Empty if no finite value is known.
   *
   * @param asNumber a value's place on the axis, unless it is infinite
   */
  static Optional<UsualRange> of(
      ColumnProfile column, Function<Object, Optional<BigDecimal>> asNumber) {
    Map<Integer, Object> percentiles = column.approximate().percentiles();
    ColumnProfile.Range range = column.range().orElseThrow();
    Function<Stream<Object>, Optional<UsualRange>> around =
        values ->
            values
                .flatMap(value -> asNumber.apply(value).stream())
                .map(at -> new UsualRange(at, at))
                .reduce(UsualRange::union);
    Optional<UsualRange> quartiles =
        around
            .apply(
                Stream.of(25, 75).flatMap(percent -> Stream.ofNullable(percentiles.get(percent))))
            .filter(
                middle -> middle.isWide() && column.present() - column.notFinite() <= FEW_VALUES);
    return around
        .apply(percentiles.values().stream())
        .filter(UsualRange::isWide)
        .map(usual -> quartiles.map(usual::fencedBy).orElse(usual))
        .or(
            () ->
                around.apply(
                    Stream.concat(
                        Stream.of(range.min(), range.max()), percentiles.values().stream())));
  }

  /** The multiples of a width that divide this range, unless they would make too many bins. */
  Optional<List<BigDecimal>> edges(BigDecimal width) {
    BigDecimal first = low.divide(width, 0, RoundingMode.FLOOR);
    BigDecimal count = high.divide(width, 0, RoundingMode.FLOOR).subtract(first);
    if (count.compareTo(BigDecimal.valueOf(Bins.MOST)) >= 0) {
      return Optional.empty();
    }
    return Optional.of(
        IntStream.rangeClosed(1, count.intValue())
            .mapToObj(i -> first.add(BigDecimal.valueOf(i)).multiply(width))
            .toList());
  }

  BigDecimal span() {
    return high.subtract(low);
  }

  private boolean isWide() {
    return span().signum() > 0;
  }

  private UsualRange union(UsualRange other) {
    return new UsualRange(low.min(other.low), high.max(other.high));
  }

  private UsualRange fencedBy(UsualRange quartiles) {
    BigDecimal reach = quartiles.span().multiply(FENCE);
    return new UsualRange(
        low.max(quartiles.low.subtract(reach)), high.min(quartiles.high.add(reach)));
  }
}
