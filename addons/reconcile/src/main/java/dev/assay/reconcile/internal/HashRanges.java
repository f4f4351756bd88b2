package dev.assay.reconcile.internal;

import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;

/**
 * Some ranges of the key's number, such as those in which the sides differ. A range holds the
 * numbers that end in the same hex digits, and {@link KeyRows#NULL_KEY} is a range of its own.
 *
 * @param digits how many digits those are; 0 stands for every row
 * @param keys how many keys they hold on the side that has more
 */
record HashRanges(int digits, List<Long> suffixes, long keys) {
  static final HashRanges ALL = new HashRanges(0, List.of(0L), Long.MAX_VALUE);

  /** The last hex digits of a number. */
  static Expr suffix(Expr number, int digits) {
    return SqlFunction.MOD.of(number, Expr.literal(1L << (4 * digits)));
  }

  /** Whether a number lies in one of the ranges. */
  Expr contain(Expr number) {
    return digits == 0
        ? Constant.TRUE
        : new Expr.In(suffix(number, digits), suffixes.stream().map(Expr::literal).toList());
  }

  /** The suffix of the range that a number lies in. */
  long rangeOf(long number) {
    return number % (1L << (4 * digits));
  }
}
