package dev.assay.internal.checks;

import static java.util.Objects.requireNonNull;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.ColumnType.Trait;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.util.Arguments;
import dev.assay.util.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Arithmetic that gives the same result on every database. */
final class Numbers {
  private Numbers() {}

  /** A column that must hold numbers. */
  static Field column(Rows rows, String name) {
    Field field = rows.column(name);
    field.require(
        field.family().isNumber(),
        "this check needs numbers"
            + (field.family() == TypeFamily.TEXT
                ? "; check that text converts with parsesAsDecimal()"
                : ""));
    return field;
  }

  /** The column as a decimal, in which a sum of integers cannot overflow. */
  static Expr asDecimal(Field field) {
    return field.family() == TypeFamily.INTEGER
        ? field.value().cast("DECIMAL(19, 0)")
        : field.value();
  }

  /**
   * As {@link #asDecimal}, for columns that are added up. Where their sum would have more digits
   * than any type, a database may round it. In one scale it is exact, or overflows.
   */
  static Function<Field, Expr> inOneScale(List<Field> fields) {
    List<ColumnType> decimals =
        fields.stream().map(Field::type).filter(type -> type.has(Trait.FIXED_DIGITS)).toList();
    int scale = decimals.stream().mapToInt(ColumnType::scale).max().orElse(0);
    boolean mayRound =
        fields.stream()
            .map(Field::type)
            .mapToInt(type -> type.family() == TypeFamily.INTEGER ? 20 : type.size() - type.scale())
            .anyMatch(whole -> scale > 0 && whole + fields.size() + scale > 38);
    return mayRound
        ? field -> field.value().cast("DECIMAL(38, " + scale + ")")
        : Numbers::asDecimal;
  }

  /** Whether any of the columns is NaN; plainly false where none can be. */
  static Expr anyNan(Field... fields) {
    return Expr.anyOf(
        Stream.of(fields)
            .filter(field -> field.type().has(Trait.NOT_ALWAYS_FINITE))
            .map(field -> SqlFunction.IS_NAN.of(field.value()))
            .toList());
  }

  static Expr oneIf(Expr condition) {
    return new Expr.Case(condition, Expr.literal(1), Expr.literal(0));
  }

  static BigDecimal ratio(BigDecimal part, long whole) {
    return part.divide(BigDecimal.valueOf(whole), MathContext.DECIMAL128);
  }

  /** A caller's number that must be finite and not negative. */
  static BigDecimal amount(Number number, String what) {
    if (Values.isFinite(requireNonNull(number, what + " is null"))
        && Values.of(number) instanceof BigDecimal amount
        && amount.signum() >= 0) {
      return amount;
    }
    throw new IllegalArgumentException(what + " must be finite and not negative, but is " + number);
  }

  /** A caller's number that must be from 0 to 1. */
  static BigDecimal fraction(Number number, String what) {
    BigDecimal fraction = amount(number, what);
    Arguments.check(
        fraction.compareTo(BigDecimal.ONE) <= 0, what + " is from 0 to 1, but is " + number);
    return fraction;
  }
}
