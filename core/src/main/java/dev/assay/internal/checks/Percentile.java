package dev.assay.internal.checks;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.ColumnType.Trait;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Description;
import dev.assay.rule.Field;
import dev.assay.rule.Measurement;
import dev.assay.rule.Metric;
import dev.assay.rule.Observation;
import dev.assay.rule.Rows;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.Text;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** The value below which a fraction of the described column lies, interpolated between two rows. */
public record Percentile(Description describe, BigDecimal fraction) implements Metric {
  /** The most that a unit in the 15th digit can be of a number. */
  private static final BigDecimal ROUNDING = new BigDecimal("1e-14");

  public static Percentile median(String column) {
    return new Percentile(Descriptions.of("median", List.of(column)), new BigDecimal("0.5"));
  }

  public static Percentile of(String column, double given) {
    BigDecimal fraction = Numbers.fraction(given, "a percentile's fraction");
    return new Percentile(Descriptions.of("percentile", List.of(column), fraction), fraction);
  }

  @Override
  public Object bound(Object bound, Rows rows) {
    return field(rows).bound(bound);
  }

  @Override
  public Measurement<Optional<Observation>> measure(Rows rows) {
    Field field = field(rows);
    // H2 cannot interpolate towards an infinity, and NaN has no place in the order.
    boolean finite = !field.type().has(Trait.NOT_ALWAYS_FINITE);
    Expr percentile =
        Aggregation.PERCENTILE
            .of(field.asDouble(), Expr.literal(fraction))
            .where(finite ? Constant.TRUE : SqlFunction.IS_FINITE.of(field.value()));
    return MinOrMax.unlessAny(
            finite ? Constant.FALSE : SqlFunction.IS_FINITE.of(field.value()).not(), percentile)
        .map(found -> found.map(value -> Observation.ofCell(inType(field, (Number) value))));
  }

  /** Refuses to judge exact numbers by a bound whose last digits a double has rounded away. */
  void requireDistinct(Object value, Object bound, Rows rows) {
    if (!field(rows).isFloating()
        && value instanceof BigDecimal found
        && bound instanceof BigDecimal limit
        && limit.precision() > NumericStatistic.SURE_DIGITS.getPrecision()
        && found.subtract(limit).abs().compareTo(limit.abs().multiply(ROUNDING)) <= 0) {
      throw new CheckException(
          "a percentile has 15 digits, and this one is too close to "
              + Text.value(limit)
              + " to tell; count the rows beyond it with shareBreaking()");
    }
  }

  private static Number inType(Field field, Number value) {
    if (value instanceof Double number && number.isInfinite()) {
      // An infinite cell gives NaN, so the step between two finite ones has overflowed.
      throw new CheckException("a number is out of range");
    } else if (field.family() == TypeFamily.REAL) {
      return value.floatValue();
    }
    return NumericStatistic.rounded(value);
  }

  private Field field(Rows rows) {
    return Numbers.column(rows, describe.columns().get(0));
  }

  @Override
  public boolean needsAllRows() {
    return false;
  }
}
