package dev.assay.profile.internal.histogram;

import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Histogram;
import dev.assay.rule.Field;
import dev.assay.rule.Readings;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.util.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The bins of one column, before they are counted.
 *
 * @param lows where each begins, in ascending order
 * @param max where the last one ends
 * @param perValue whether each value that the profile knows has a bin, with others for the gaps
 */
record Bins(Field field, List<Object> lows, Object max, boolean perValue) {
  static final int MOST = 16;

  /** Empty if all that is known of the column is infinite. */
  static Optional<Bins> of(Field field, ColumnProfile column) {
    return field.family().isNumber()
        ? Optional.of(NumberBins.of(field, column))
        : TimeBins.of(field, column);
  }

  /** Bins from the least value to the greatest, divided at those of the edges that lie between. */
  static Bins between(Field field, Object min, Stream<Object> edges, Object max) {
    Stream<Object> inner = edges.filter(edge -> compare(min, edge) < 0 && compare(edge, max) <= 0);
    return new Bins(
        field,
        Stream.concat(Stream.of(min), inner).distinct().sorted(Bins::compare).toList(),
        max,
        false);
  }

  static int compare(Object left, Object right) {
    return Values.compare(left, right).orElseThrow();
  }

  /**
   * The rows from each edge on. A bin is the difference of two, in which an infinity cancels out.
   */
  List<Expr> aggregates() {
    return Stream.concat(
            lows.stream().map(low -> field.is(Comparison.AT_LEAST, low)),
            Stream.of(field.is(Comparison.GREATER, max)))
        .<Expr>map(Aggregation::rowsWhere)
        .toList();
  }

  /** The histogram, from a row that has the {@link #aggregates} from this index on. */
  Histogram read(Readings row, int first) {
    List<Histogram.Bin> bins = new ArrayList<>();
    for (int i = 0; i < lows.size(); i++) {
      Object low = lows.get(i);
      boolean isLast = i == lows.size() - 1;
      Object high = isLast ? max : lows.get(i + 1);
      boolean isOneValue =
          !isLast && low instanceof Long from && high instanceof Long to && from + 1 == to;
      long rows = row.count(first + i) - row.count(first + i + 1);
      if (rows > 0 || !perValue) {
        bins.add(new Histogram.Bin(low, isOneValue ? low : high, rows));
      }
    }
    return new Histogram(bins);
  }
}
