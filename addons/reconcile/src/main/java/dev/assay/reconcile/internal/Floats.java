package dev.assay.reconcile.internal;

import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;

/**
 * Each database prints floating point in its own way, and Redshift rounds it. Arithmetic agrees.
 */
final class Floats {
  /**
   * A power of two near the value. The odd offset keeps the steps away from round numbers, where
   * one database's logarithm could fall on the other side than another's.
   */
  private static final String EXPONENT =
      "CAST(LEAST(GREATEST(FLOOR(LN(ABS({0})) * {1} + {2}), -1022), 1023) AS INTEGER)";

  private static final double BITS_PER_NAT = 1.4427;
  private static final double OFFSET = 0.37;

  /** Scaling by powers of two loses nothing, and leaves a whole number below 2 to the 55th. */
  private static final String DIGITS = "CAST({0} / POWER({2}, {1}) * POWER({2}, 53) AS BIGINT)";

  private Floats() {}

  static boolean holds(Field field) {
    return field.family() == TypeFamily.REAL || field.family() == TypeFamily.DOUBLE;
  }

  /** Every bit of a number that is read as a double. The two zeros are one, as in SQL. */
  static Expr exactText(Field field) {
    Expr value = asDouble(field);
    Expr exponent =
        Expr.template(EXPONENT, value, Expr.literal(BITS_PER_NAT), Expr.literal(OFFSET));
    Expr digits = Expr.template(DIGITS, value, exponent, Expr.literal(2.0));
    return Expr.template(
        "CASE WHEN {0} THEN 'NaN' WHEN {1} = 0 THEN '0' WHEN {1} = {2} THEN 'Infinity'"
            + " WHEN {1} = {3} THEN '-Infinity' ELSE {4} || 'p' || {5} END",
        SqlFunction.IS_NAN.of(value),
        value,
        Expr.literal(Double.POSITIVE_INFINITY),
        Expr.literal(Double.NEGATIVE_INFINITY),
        SqlFunction.SHORT_TEXT.of(digits),
        SqlFunction.SHORT_TEXT.of(exponent));
  }

  static Expr asDouble(Field field) {
    return field.family() == TypeFamily.DOUBLE
        ? field.value()
        : SqlFunction.AS_DOUBLE.of(field.value());
  }
}
