package dev.assay.sql;

import java.util.List;

/** Aggregate functions. Each skips the rows on which its first argument is NULL. */
public enum Aggregation {
  /** The number of rows; takes no argument. */
  ROWS("COUNT(*)"),
  COUNT("COUNT({0})"),
  MIN("MIN({0})"),
  MAX("MAX({0})"),
  SUM("SUM({0})"),
  COUNT_DISTINCT("COUNT(DISTINCT {0})"),
  /** An estimate where the database has one, and the exact count elsewhere. */
  APPROXIMATE_COUNT_DISTINCT("COUNT(DISTINCT {0})"),
  /** Of a sample, so NULL for a single value. */
  STANDARD_DEVIATION("STDDEV_SAMP({0})"),
  /** The interpolated percentile of the first argument, at the fraction that the second is. */
  PERCENTILE("PERCENTILE_CONT({1}) WITHIN GROUP (ORDER BY {0})");

  private final String template;

  Aggregation(String template) {
    this.template = template;
  }

  /** The usual spelling, as the text of an {@link Expr.Template}. */
  String template() {
    return template;
  }

  /** This aggregate over all rows. */
  public Expr.Aggregate of(Expr... arguments) {
    return new Expr.Aggregate(this, List.of(arguments), Constant.TRUE);
  }

  /** The number of rows on which the condition is true. */
  public static Expr.Aggregate rowsWhere(Expr condition) {
    return ROWS.of().where(condition);
  }
}
