package dev.assay;

import dev.assay.text.Text;
import dev.assay.util.Arguments;
import dev.assay.util.Values;
import java.math.BigDecimal;

/** How many failing rows a check can have. The limit itself is allowed. */
public record Tolerance(BigDecimal amount, Tolerance.Unit unit) {
  /** No failing row. */
  public static final Tolerance NONE = new Tolerance(BigDecimal.ZERO, Unit.ROWS);

  /** What the amount counts. */
  public enum Unit {
    ROWS,
    /** Of the rows that meet both the suite's {@code where} and the check's {@code when}. */
    PERCENT
  }

  /** Checks the amount. */
  public Tolerance {
    amount = (BigDecimal) Values.of(amount);
    Arguments.check(amount.signum() >= 0, "a tolerance cannot be negative, but is " + amount);
    Arguments.check(
        unit == Unit.ROWS || amount.compareTo(BigDecimal.valueOf(100)) <= 0,
        "a percentage is at most 100, but is " + amount);
  }

  /** Whether so many failing rows, of so many, are within it. Exact: 7 of 100 is within 7%. */
  public boolean allows(long failing, long of) {
    BigDecimal most =
        unit == Unit.ROWS ? amount : amount.multiply(BigDecimal.valueOf(of)).movePointLeft(2);
    return BigDecimal.valueOf(failing).compareTo(most) <= 0;
  }

  @Override
  public String toString() {
    return unit == Unit.ROWS ? Text.count(amount.longValue(), "row") : amount.toPlainString() + "%";
  }
}
