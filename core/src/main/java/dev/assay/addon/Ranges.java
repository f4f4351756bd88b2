package dev.assay.addon;

import dev.assay.catalog.ColumnType;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.util.Lists;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Keys to group or partition by, each of which stands for an unbroken range of values. They need no
 * knowledge of the data, so no scan is spent on choosing them.
 */
public final class Ranges {
  private static final Expr ZERO = Expr.literal(0);

  private Ranges() {}

  /**
   * Ever wider ranges, each made up of whole ones of the level before.
   *
   * @param value a value of the type, in the form in which it is sorted
   */
  public static List<List<Expr>> widening(ColumnType type, Expr value) {
    return switch (type.family()) {
      case INTEGER -> ofWholeNumbers(value);
      case DECIMAL ->
          type.size() > 0 && type.scale() == 0 ? ofWholeNumbers(value) : ofFractions(value);
      case REAL, DOUBLE -> ofFractions(value);
      case TIMESTAMP -> ofTimestamps(value);
      case TIMESTAMP_TZ -> ofTimestamps(SqlFunction.WALL_CLOCK.of(value, Expr.literal("UTC")));
      case TIME -> List.of(minute(value));
      case TEXT ->
          Stream.of(12, 8, 4)
              .map(length -> List.of(SqlFunction.LEFT.of(value, Expr.literal(length))))
              .toList();
      // Dates are few enough as they are.
      default -> List.of();
    };
  }

  /** Ranges of doubles, each of which spans one part in 2 to the power of {@code bits}. */
  public static List<Expr> logarithmic(Expr number, int bits) {
    Expr size = SqlFunction.NULLIF.of(SqlFunction.ABS.of(number), ZERO);
    Expr scaled = SqlFunction.TIMES.of(SqlFunction.LN.of(size), Expr.literal(1L << bits));
    return List.of(
        new Expr.Case(number.is(Comparison.LESS, ZERO), Expr.literal(-1), Expr.literal(1)),
        SqlFunction.FLOOR.of(scaled));
  }

  private static List<List<Expr>> ofWholeNumbers(Expr value) {
    return LongStream.of(1L << 12, 1L << 28, 1L << 44)
        .mapToObj(
            width ->
                SqlFunction.DIVIDED_BY.of(SqlFunction.AS_DOUBLE.of(value), Expr.literal(width)))
        .map(quotient -> List.of(SqlFunction.FLOOR.of(quotient)))
        .toList();
  }

  private static List<List<Expr>> ofFractions(Expr value) {
    Expr number = SqlFunction.AS_DOUBLE.of(value);
    return List.of(logarithmic(number, 16), logarithmic(number, 4));
  }

  private static List<List<Expr>> ofTimestamps(Expr value) {
    List<Expr> day = List.of(SqlFunction.DAY_OF.of(value));
    return List.of(Lists.plus(day, minute(value)), day);
  }

  private static List<Expr> minute(Expr time) {
    return List.of(SqlFunction.HOUR_OF.of(time), SqlFunction.MINUTE_OF.of(time));
  }
}
