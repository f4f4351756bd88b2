package dev.assay.report.internal;

import dev.assay.ExpectationResult;
import dev.assay.text.Text;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The phrases that the formats share, the same in every locale. */
public final class Phrases {
  public static final String EMPTY_SCOPE = "no rows are in scope";

  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private Phrases() {}

  public static String time(Instant instant) {
    return MINUTE.format(instant);
  }

  /** The observed value, if it is a cell value, which the message leaves out. */
  public static Optional<String> observedValue(ExpectationResult result) {
    return result.observed().filter(value -> result.metric().isEmpty()).map(Text::value);
  }

  /** A line for everything in a result that can hold a cell value. */
  public static Stream<String> valueLines(ExpectationResult result) {
    return Stream.of(
            observedValue(result).map(value -> "found " + value).stream(),
            result.failingGroups().stream(),
            result.samples().stream())
        .flatMap(lines -> lines)
        .map(Object::toString);
  }
}
