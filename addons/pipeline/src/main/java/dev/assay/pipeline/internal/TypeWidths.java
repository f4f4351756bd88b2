package dev.assay.pipeline.internal;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.TypeFamily;
import java.util.Map;

/** Tells whether one column type holds every value of another. */
final class TypeWidths {
  /** The decimal digits of each integer type's largest value. */
  private static final Map<String, Integer> DIGITS =
      Map.of("tinyint", 3, "smallint", 5, "integer", 10, "bigint", 19);

  /** Any date, time, UUID or floating-point number prints in so many characters. */
  private static final int LONGEST_SCALAR = 40;

  /** PostgreSQL's type of that name states no size, and holds so many characters of four bytes. */
  private static final int LONGEST_NAME = 15;

  private TypeWidths() {}

  /** False where that is not known. */
  static boolean holds(ColumnType wide, ColumnType narrow) {
    return switch (wide.family()) {
      case TEXT ->
          length(wide) >= length(narrow)
              && !narrow.name().equals("name")
              && (narrow.has(ColumnType.Trait.PADDED) || !wide.has(ColumnType.Trait.PADDED));
      case INTEGER -> narrow.family() == TypeFamily.INTEGER && digits(wide) >= digits(narrow);
      case DECIMAL ->
          !wide.name().equals("decfloat")
              && !narrow.name().equals("decfloat")
              && (narrow.family() == TypeFamily.INTEGER || narrow.family() == TypeFamily.DECIMAL)
              && digits(wide) >= digits(narrow)
              && places(wide) >= places(narrow);
      case DOUBLE ->
          narrow.family() == TypeFamily.REAL
              || narrow.family() == TypeFamily.DOUBLE
              || (narrow.family() == TypeFamily.INTEGER && digits(narrow) <= 10);
      case TIME, TIMESTAMP, TIMESTAMP_TZ ->
          narrow.family() == wide.family()
              ? wide.scale() >= narrow.scale()
              : wide.family() == TypeFamily.TIMESTAMP && narrow.family() == TypeFamily.DATE;
      default -> false;
    };
  }

  /** The characters in the type's longest value. */
  private static int length(ColumnType type) {
    return switch (type.family()) {
      case TEXT ->
          type.name().equals("name")
              ? LONGEST_NAME
              : type.size() == 0 ? Integer.MAX_VALUE : type.size();
      case INTEGER -> digits(type) + 1;
      case DECIMAL -> type.size() == 0 ? Integer.MAX_VALUE : type.size() + "-0.".length();
      case ENUM, JSON, OTHER -> Integer.MAX_VALUE;
      default -> LONGEST_SCALAR;
    };
  }

  /** Those before the point. */
  private static int digits(ColumnType number) {
    if (number.family() == TypeFamily.INTEGER) {
      return DIGITS.getOrDefault(ColumnType.usualName(number.name()), Integer.MAX_VALUE);
    }
    return number.size() == 0 ? Integer.MAX_VALUE : number.size() - number.scale();
  }

  private static int places(ColumnType number) {
    if (number.family() == TypeFamily.INTEGER) {
      return 0;
    }
    return number.size() == 0 ? Integer.MAX_VALUE : number.scale();
  }
}
