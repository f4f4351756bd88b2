package dev.assay.reconcile.internal;

import dev.assay.rule.Description;
import dev.assay.text.Text;
import java.math.BigDecimal;
import java.util.List;

/** How far apart a column's two values may be: by an amount, or by a fraction of the larger. */
public record ColumnMargin(String column, BigDecimal amount, boolean relative) {
  boolean covers(BigDecimal first, BigDecimal second) {
    BigDecimal most = relative ? amount.multiply(first.abs().max(second.abs())) : amount;
    return first.subtract(second).abs().compareTo(most) <= 0;
  }

  /** The margin as an argument of its check. */
  public Description describe() {
    return Description.of(
        relative ? "relativeMargin" : "margin",
        List.of(column),
        "within " + (relative ? "a relative " : "") + Text.value(amount),
        amount);
  }
}
