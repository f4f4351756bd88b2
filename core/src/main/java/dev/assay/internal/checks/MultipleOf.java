package dev.assay.internal.checks;

import dev.assay.catalog.ColumnType.Trait;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Description;
import dev.assay.rule.Field;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.util.Arguments;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Each number of the described column is a whole number of steps. */
public record MultipleOf(Description describe, BigDecimal step) implements RowRule {
  /** The most digits that Redshift's decimals have. */
  private static final int MOST_DIGITS = 38;

  /** The last power of ten that a double holds exactly. */
  private static final int MOST_FLOATING_PLACES = 22;

  public static MultipleOf step(String column, Number given) {
    BigDecimal step = Numbers.amount(given, "the step");
    Arguments.check(
        step.signum() > 0 && Math.max(step.precision(), step.scale()) < MOST_DIGITS,
        "the step must be above 0 and have at most 37 digits");
    return new MultipleOf(Descriptions.of("multipleOf", List.of(column), step), step);
  }

  public static MultipleOf places(String column, int places) {
    Arguments.check(
        places >= 0 && places < MOST_DIGITS, "decimal places are from 0 to 37, but are " + places);
    return new MultipleOf(
        Descriptions.of("decimalPlacesAtMost", List.of(column), places),
        BigDecimal.valueOf(1, places));
  }

  @Override
  public Expr holds(Rows row) {
    Field field = Numbers.column(row, describe.columns().get(0));
    Expr multiple = field.isFloating() ? floating(field) : exact(field);
    return field.type().has(Trait.NOT_ALWAYS_FINITE)
        ? new Expr.Case(SqlFunction.IS_FINITE.of(field.value()).not(), Constant.FALSE, multiple)
        : multiple;
  }

  /** H2 rounds a remainder to the divisor's scale, so the places are judged apart from it. */
  private Expr exact(Field field) {
    Expr value = Numbers.asDecimal(field);
    Expr places =
        value.is(Comparison.EQUAL, SqlFunction.TRUNCATE.of(value, Expr.literal(step.scale())));
    String type = "DECIMAL(" + Math.max(step.precision(), step.scale()) + ", " + step.scale() + ")";
    return step.unscaledValue().equals(BigInteger.ONE)
        ? places
        : places.and(
            SqlFunction.MOD
                .of(value, Expr.literal(step).cast(type))
                .is(Comparison.EQUAL, Expr.literal(0)));
  }

  /**
   * Whether the value is the one of its type that is nearest to some multiple, as 0.3 is to three
   * tenths. The two outer cases keep PostgreSQL from reporting an overflow or an underflow.
   */
  private Expr floating(Field field) {
    field.require(
        step.scale() <= MOST_FLOATING_PLACES, "it cannot be judged to more than 22 decimal places");
    boolean real = field.family() == TypeFamily.REAL;
    Expr value = field.asDouble();
    Expr size = SqlFunction.ABS.of(value);
    Expr power = Expr.literal(BigDecimal.TEN.pow(step.scale()).doubleValue());
    Expr digits = Expr.literal(step.unscaledValue().doubleValue());
    Expr steps =
        SqlFunction.ROUND.of(SqlFunction.DIVIDED_BY.of(SqlFunction.TIMES.of(value, power), digits));
    Expr nearest =
        SqlFunction.DIVIDED_BY
            .of(SqlFunction.TIMES.of(steps, digits), power)
            .cast(real ? "REAL" : "DOUBLE PRECISION");
    // From here on, neighbouring values are more than a step apart.
    double coarse = Math.scalb(step.doubleValue(), real ? 24 : 53);
    return new Expr.Case(
        size.is(Comparison.AT_LEAST, Expr.literal(coarse)),
        Constant.TRUE,
        new Expr.Case(
            size.is(Comparison.LESS, Expr.literal(step.doubleValue() / 2)),
            value.is(Comparison.EQUAL, Expr.literal(0)),
            nearest.is(Comparison.EQUAL, field.value())));
  }
}
