package dev.assay.contracts.form;

import dev.assay.catalog.TypeFamily;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.checks.ValueKind;
import dev.assay.contracts.internal.read.Durations;
import dev.assay.contracts.internal.yaml.Scalar;
import dev.assay.contracts.internal.yaml.Span;
import dev.assay.util.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** Reads what a person typed as a value, or says how to write it. */
final class TypedText {
  /** Not 007, which would lose its zeros. */
  private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

  private TypedText() {}

  /**
   * A value of a column.
   *
   * @param earlier the values that the rule had, by their texts. They keep their types, and show
   *     the type where the column does not
   */
  static Object value(String text, TypeFamily family, Map<String, Object> earlier) {
    Object same = earlier.get(text);
    if (same != null) {
      return same;
    }
    if (family == TypeFamily.JSON || family == TypeFamily.OTHER) {
      return earlier.values().stream()
          .findFirst()
          .flatMap(other -> like(other, text))
          .orElseGet(() -> guess(text));
    } else if (family.isNumber() && text.strip().matches("[-+]?Infinity")) {
      return Double.valueOf(text.strip());
    }
    String wanted =
        switch (family) {
          case BOOLEAN -> "true or false";
          case UUID -> "a UUID; write it as 123e4567-e89b-12d3-a456-426614174000";
          case DATE -> "a date; write it as 2026-01-31";
          case TIME -> "a time; write it as 09:30";
          case TIMESTAMP, TIMESTAMP_TZ -> "a date and time; write it as 2026-01-31 09:30";
          default -> "a number; write it as 1234.5";
        };
    return read(ValueKind.of(family), text)
        .filter(value -> (value instanceof LocalTime) == (family == TypeFamily.TIME))
        .orElseThrow(() -> isNot(text, wanted));
  }

  /** The text as a value of the same type as another. */
  static Optional<Object> like(Object model, String text) {
    return read(kindOf(model), text);
  }

  static BigDecimal number(String text) {
    return scalar(text).number().orElseThrow(() -> isNot(text, "a number; write it as 1234.5"));
  }

  static int count(String text) {
    if (!text.strip().matches("\\d{1,9}")) {
      throw isNot(text, "a whole number from 0 to 999999999");
    }
    return Integer.parseInt(text.strip());
  }

  static Duration duration(String text) {
    return Durations.parse(text)
        .orElseThrow(() -> isNot(text, "a length of time; write it as 30min, 6h or 2d"));
  }

  static String tolerance(String text) {
    if (!text.strip().matches("\\d{1,18}|\\d*\\.?\\d+ ?%")) {
      throw isNot(text, "a number of rows or a percentage; write it as 5 or 0.5%");
    }
    return text.strip();
  }

  static IllegalArgumentException isNot(String text, String wanted) {
    return new IllegalArgumentException(WordMatcher.quoted(text) + " is not " + wanted);
  }

  private static Object guess(String text) {
    if (PLAIN_NUMBER.matcher(text).matches()) {
      return new BigDecimal(text);
    }
    return text.matches("true|false") ? Boolean.valueOf(text) : text;
  }

  private static ValueKind kindOf(Object value) {
    if (value instanceof Number) {
      return ValueKind.NUMBER;
    } else if (value instanceof Boolean) {
      return ValueKind.BOOLEAN;
    }
    return value instanceof Temporal ? ValueKind.TIME : ValueKind.TEXT;
  }

  private static Optional<Object> read(ValueKind kind, String text) {
    return kind.read(scalar(text)).map(Values::of);
  }

  private static Scalar scalar(String text) {
    return new Scalar(text, ScalarStyle.DOUBLE_QUOTED, Span.TOP);
  }
}
