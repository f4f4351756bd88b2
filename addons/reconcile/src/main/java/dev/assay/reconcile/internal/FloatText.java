package dev.assay.reconcile.internal;

import dev.assay.rule.Field;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;

/**
 * Writes a floating-point number as its exact binary digits and exponent. Each database prints such
 * numbers in its own way, and Redshift rounds them, but their arithmetic agrees.
 */
final class FloatText {
  /**
   * The exponent of a power of two near the value. The odd offset keeps the steps away from round
   * numbers, where one database's logarithm could fall on the other side than another's.
   */
  private static final String EXPONENT =
      "CAST(LEAST(GREATEST(FLOOR(LN({0}) * {1} + {2}), -1022), 1023) AS INTEGER)";

  private static final double BITS_PER_NAT = 1.4427;
  private static final double OFFSET = 0.37;

  /** Scaling by powers of two loses nothing, and leaves a whole number below 2 to the 55th. */
  private static final String DIGITS = "CAST({0} / POWER({2}, {1}) * POWER({2}, 53) AS BIGINT)";

  private FloatText() {}

  /** The number is read as a double. Zero and negative zero are the same, as in SQL. */
  static Expr of(Field field) {
    Expr value = field.asDouble();
    Expr exponent =
        Expr.template(
            EXPONENT, SqlFunction.ABS.of(value), Expr.literal(BITS_PER_NAT), Expr.literal(OFFSET));
    Expr digits = Expr.template(DIGITS, value, exponent, Expr.literal(2.0));
    return Expr.template(
        "CASE WHEN {0} THEN 'NaN' WHEN {1} = 0 THEN '0' WHEN {1} = {2} THEN 'Infinity'"
            + " WHEN {1} = {3} THEN '-Infinity' ELSE {4} END",
        SqlFunction.IS_NAN.of(value),
        value,
        Expr.literal(Double.POSITIVE_INFINITY),
        Expr.literal(Double.NEGATIVE_INFINITY),
        SqlFunction.CONCAT.of(
            SqlFunction.SHORT_TEXT.of(digits),
            Expr.literal("p"),
            SqlFunction.SHORT_TEXT.of(exponent)));
  }

  /** The finite number that a text stands for. */
  static double parse(String text) {
    int mark = text.indexOf('p');
    return mark < 0
        ? 0
        : Math.scalb(
            (double) Long.parseLong(text.substring(0, mark)),
            Integer.parseInt(text.substring(mark + 1)) - 53);
  }
}
