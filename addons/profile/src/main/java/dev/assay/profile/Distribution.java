package dev.assay.profile;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * How a column's values are spread. NULL is ignored, and NaN and infinite numbers count only as
 * distinct values. Where values are withheld, the mean, percentiles and top values are empty.
 *
 * @param distinct empty for JSON, binary and other opaque types
 * @param mean of numbers
 * @param percentiles of numbers and times, at 1, 25, 50, 75 and 99: the least value that has so
 *     many per cent of the values at or below it
 * @param top up to 20 values that occur more than once, the commonest first
 * @param meanLength of text, in code points
 * @param forms how many values of a text column have each form; forms that none has are left out
 */
public record Distribution(
    OptionalLong distinct,
    OptionalDouble mean,
    Map<Integer, Object> percentiles,
    List<Distribution.Frequency> top,
    OptionalDouble meanLength,
    Map<Form, Long> forms) {
  /** A value, and how many rows hold it. */
  public record Frequency(Object value, long rows) {}

  /** Copies the collections. */
  public Distribution {
    percentiles = Collections.unmodifiableMap(new TreeMap<>(percentiles));
    top = List.copyOf(top);
    forms = Collections.unmodifiableMap(new TreeMap<>(forms));
  }
}
