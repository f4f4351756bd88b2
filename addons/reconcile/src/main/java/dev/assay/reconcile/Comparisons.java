package dev.assay.reconcile;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.reconcile.internal.ColumnMargin;
import dev.assay.reconcile.internal.SameChecksum;
import dev.assay.reconcile.internal.SameCount;
import dev.assay.reconcile.internal.SameRows;
import dev.assay.reconcile.internal.SameSum;
import dev.assay.util.Arguments;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What two sides must have in common. Each is an ordinary {@link Check} that can be named, tagged
 * or made a warning, and runs in a {@link Reconciliation}. Columns go by the source's names.
 */
@CheckReturnValue
public final class Comparisons {
  private Comparisons() {}

  /** Both sides have the same number of rows. */
  public static Check sameRowCount() {
    return Expectations.check(new SameCount(Optional.empty()));
  }

  /** An integer or decimal column has exactly the same sum. */
  public static Check sameSum(String column) {
    return Expectations.check(new SameSum(column, Optional.empty()));
  }

  /** The sums of a column are no further apart than the margin, which floating point needs. */
  public static Check sameSum(String column, double margin) {
    return Expectations.check(new SameSum(column, Optional.of(amount(margin))));
  }

  /** A column has the same number of distinct values, not counting NULL. */
  public static Check sameDistinctCount(String column) {
    return Expectations.check(new SameCount(Optional.of(column)));
  }

  /** Both sides hold the same rows, each as often, in any order. Needs no key. */
  public static Check sameChecksum() {
    return Expectations.check(new SameChecksum());
  }

  /**
   * Each key is on both sides, once, with the same values. Missing, extra and changed rows fail,
   * and so do rows whose key repeats or has a NULL part. Takes a tolerance.
   */
  public static Check.OfRows sameRowsBy(String... key) {
    return sameRowsBy(List.of(key));
  }

  /**
   * As {@link #sameRowsBy(String...)}, where some numbers need only be near each other.
   *
   * <pre>{@code
   * sameRowsBy(List.of("id"), margin("price", 0.01), relativeMargin("score", 1e-9))
   * }</pre>
   *
   * <p>Where a column has several margins, one is enough. NULL, NaN and the infinities are near
   * only themselves. The values of these columns are compared in the JVM.
   */
  public static Check.OfRows sameRowsBy(List<String> key, Margin... margins) {
    Arguments.check(!key.isEmpty(), "name the key's columns; without one, use sameChecksum()");
    return (Check.OfRows)
        Expectations.check(
            new SameRows(List.copyOf(key), Stream.of(margins).map(Margin::spec).toList()));
  }

  /** A column's two values are at most this far apart. */
  public static Margin margin(String column, double margin) {
    return new Margin(new ColumnMargin(Arguments.name(column, "column"), amount(margin), false));
  }

  /** A column's two values are apart by at most this fraction of the larger magnitude. */
  public static Margin relativeMargin(String column, double fraction) {
    BigDecimal amount = amount(fraction);
    Arguments.check(
        fraction < 1, "a relative margin is a fraction below 1, such as 0.01, but is " + fraction);
    return new Margin(new ColumnMargin(Arguments.name(column, "column"), amount, true));
  }

  private static BigDecimal amount(double margin) {
    Arguments.check(
        margin >= 0 && Double.isFinite(margin), "a margin is a number from 0 up, but is " + margin);
    return BigDecimal.valueOf(margin).stripTrailingZeros();
  }
}
