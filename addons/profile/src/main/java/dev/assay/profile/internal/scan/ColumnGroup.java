package dev.assay.profile.internal.scan;

import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.sql.Syntax;
import dev.assay.text.Text;
import java.math.BigDecimal;
import java.util.Set;
import java.util.UUID;

/**
 * Columns whose values fit one SQL type without loss, and so are profiled by one statement.
 *
 * @param scale sets decimals apart where a common type would have to round or overflow
 * @param masked whether the values must stay in the database
 */
record ColumnGroup(TypeFamily family, int scale, boolean masked) {
  static ColumnGroup of(Field field, boolean sensitive, Set<Syntax.Feature> features) {
    TypeFamily family =
        switch (field.family()) {
          case BOOLEAN, JSON, OTHER -> TypeFamily.INTEGER;
          case REAL -> TypeFamily.DOUBLE;
          case ENUM, UUID -> TypeFamily.TEXT;
          default -> field.family();
        };
    boolean byScale =
        family == TypeFamily.DECIMAL && !features.contains(Syntax.Feature.UNBOUNDED_DECIMALS);
    return new ColumnGroup(family, byScale ? field.type().scale() : 0, sensitive);
  }

  /** Of an opaque type, only the NULLs are counted. */
  static boolean isOpaque(Field field) {
    return field.family() == TypeFamily.JSON || field.family() == TypeFamily.OTHER;
  }

  /** A column's value in its group's type. */
  static Expr toGroupType(Field field) {
    return switch (field.family()) {
      case BOOLEAN ->
          new Expr.Case(field.value(), Expr.literal(1), field.value().not().then(Expr.literal(0)));
      case JSON, OTHER -> field.isPresent().then(Expr.literal(1));
      case REAL -> field.asDouble();
      case TEXT, ENUM, UUID -> SqlFunction.CODE_POINTS.of(field.text());
      default -> field.value();
    };
  }

  /** A value of the group's type, converted back to its column's. */
  static Object toColumnType(Object value, Field field) {
    if (value instanceof BigDecimal number) {
      BigDecimal shortest = number.stripTrailingZeros();
      return shortest.setScale(Math.max(0, shortest.scale()));
    }
    return switch (field.family()) {
      case BOOLEAN -> value.equals(1L);
      case REAL -> ((Number) value).floatValue();
      case TEXT -> Text.cut(value.toString());
      default -> value;
    };
  }

  boolean isText() {
    return family == TypeFamily.TEXT;
  }

  boolean mayBeNan() {
    return family == TypeFamily.DOUBLE || family == TypeFamily.DECIMAL;
  }

  /** The value, but NULL for NaN and the infinities. */
  Expr finite(Expr value) {
    return mayBeNan() ? SqlFunction.IS_FINITE.of(value).then(value) : value;
  }

  /** A value as it leaves the database. One character more than is kept shows that it was cut. */
  Expr shown(Expr value) {
    return isText()
        ? SqlFunction.LEFT.of(
            SqlFunction.FROM_CODE_POINTS.of(value), Expr.literal(Text.LONGEST_VALUE + 1))
        : value;
  }
}
