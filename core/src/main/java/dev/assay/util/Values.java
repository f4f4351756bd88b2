package dev.assay.util;

import static java.util.Objects.requireNonNull;

import dev.assay.text.Text;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** The values that checks take, each in one form, so that equal values give equal checks. */
public final class Values {
  private static final int MOST_DIGITS = 1_000;
  private static final int MOST_VALUES = 250_000;

  private Values() {}

  /**
   * The value as a String, Boolean, BigDecimal, infinite Double, UUID, LocalDate, LocalTime,
   * LocalDateTime or Instant.
   */
  public static Object of(Object value) {
    requireNonNull(value, "a value is null; use notNull() or isNull() to judge NULL");
    if (value instanceof CharSequence || value instanceof Character) {
      return Arguments.text(value.toString(), "a value");
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (value instanceof Number number) {
      return number(number);
    } else if (value instanceof OffsetDateTime time) {
      return of(time.toInstant());
    } else if (value instanceof ZonedDateTime time) {
      return of(time.toInstant());
    } else if (value instanceof LocalDate
        || value instanceof LocalDateTime
        || value instanceof Instant) {
      Arguments.check(
          value.toString().matches("(?!0000)\\d{4}-.*"), value + " is outside the years 1 to 9999");
      return value;
    }
    Arguments.check(
        value instanceof Boolean || value instanceof UUID || value instanceof LocalTime,
        "a "
            + value.getClass().getName()
            + " is not a value; use text, a number, a boolean, an enum, a UUID or a java.time date or time");
    return value;
  }

  /** The distinct values in the order given, or sorted where they came as a set. */
  public static Set<Object> setOf(Collection<?> values) {
    Arguments.check(!requireNonNull(values, "values is null").isEmpty(), "give at least one value");
    Arguments.check(
        values.size() <= MOST_VALUES,
        "a list holds at most 250,000 values; put more in a table and use references()");
    Stream<Object> given = values.stream().map(Values::of);
    // The order of a hashed set can differ from one JVM to the next, and the check's name with it.
    Stream<Object> ordered =
        values instanceof Set ? given.sorted(Comparator.comparing(Text::value)) : given;
    return Collections.unmodifiableSet(new LinkedHashSet<>(ordered.toList()));
  }

  /** The order of two values of one kind, or nothing if they have none. Text goes by code point. */
  public static OptionalInt compare(Object left, Object right) {
    if (left instanceof Number a && right instanceof Number b) {
      return compareNumbers(a, b);
    } else if (left instanceof String a && right instanceof String b) {
      return OptionalInt.of(Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray()));
    } else if (left instanceof LocalTime a && right instanceof LocalTime b) {
      return OptionalInt.of(a.compareTo(b));
    } else if (left instanceof Instant a && right instanceof Instant b) {
      return OptionalInt.of(a.compareTo(b));
    }
    return wallClock(left)
        .flatMap(a -> wallClock(right).map(a::compareTo))
        .map(OptionalInt::of)
        .orElse(OptionalInt.empty());
  }

  /** Whether the value is neither NaN nor an infinity. */
  public static boolean isFinite(Number number) {
    return !(number instanceof Double || number instanceof Float)
        || Double.isFinite(number.doubleValue());
  }

  /** A finite number as the decimal that it prints as, so that 0.7 is seven tenths. */
  public static BigDecimal decimal(Number number) {
    return number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
  }

  /** A {@code char(n)} value without its padding. */
  public static String unpadded(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  private static OptionalInt compareNumbers(Number a, Number b) {
    if (isFinite(a) && isFinite(b)) {
      return OptionalInt.of(decimal(a).compareTo(decimal(b)));
    }
    double left = isFinite(a) ? 0 : a.doubleValue();
    double right = isFinite(b) ? 0 : b.doubleValue();
    return Double.isNaN(left) || Double.isNaN(right)
        ? OptionalInt.empty()
        : OptionalInt.of(Double.compare(left, right));
  }

  private static Optional<LocalDateTime> wallClock(Object value) {
    if (value instanceof LocalDate date) {
      return Optional.of(date.atStartOfDay());
    }
    return value instanceof LocalDateTime time ? Optional.of(time) : Optional.empty();
  }

  private static Object number(Number number) {
    if (!isFinite(number)) {
      Arguments.check(!Double.isNaN(number.doubleValue()), "NaN cannot be compared; use finite()");
      return number.doubleValue();
    }
    BigDecimal decimal = decimal(number);
    Arguments.check(
        decimal.precision() + Math.abs((long) decimal.scale()) <= MOST_DIGITS,
        "a number has at most 1,000 digits");
    return new BigDecimal(decimal.stripTrailingZeros().toPlainString());
  }
}
