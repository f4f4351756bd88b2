package dev.assay.sql;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.UUID;

/** Writes values as SQL that means the same under any locale, date style and time zone. */
final class Literals {
  private Literals() {}

  static String print(Object value, Syntax syntax) {
    if (value instanceof String text) {
      return syntax.lexicon().text(text);

    } else if (value instanceof Integer || value instanceof Long) {
      return value.toString();
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof Float) {
      return "CAST('" + value + "' AS REAL)";
    } else if (value instanceof Double) {
      return "CAST('" + value + "' AS DOUBLE PRECISION)";
    } else if (value instanceof UUID) {
      return "CAST('" + value + "' AS UUID)";
    } else if (value instanceof LocalDate) {
      return "DATE '" + unsigned(value) + "'";
    } else if (value instanceof LocalTime time) {
      return "TIME '" + DateTimeFormatter.ISO_LOCAL_TIME.format(time) + "'";
    } else if (value instanceof LocalDateTime timestamp) {
      return "TIMESTAMP '" + timestamp(timestamp) + "'";
    } else if (value instanceof Instant instant) {
      return "TIMESTAMP WITH TIME ZONE '"
          + timestamp(LocalDateTime.ofInstant(instant, ZoneOffset.UTC))
          + "+00:00'";
    }
    throw new IllegalArgumentException("no SQL literal for a " + value.getClass().getName());
  }

  private static String timestamp(LocalDateTime value) {
    return unsigned(value.toLocalDate()) + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(value);
  }

  /** Java puts a plus before a year past 9999, which a change of zone can reach. */
  private static String unsigned(Object date) {
    return date.toString().replace("+", "");
  }
}
