package dev.assay.contracts.internal.read;

import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.Scalar;
import dev.assay.contracts.internal.yaml.Span;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** Reads a length of time: a number and a unit, apart or together, or an ISO 8601 duration. */
public final class Durations {
  private static final Pattern WITH_UNIT = Pattern.compile("\\s*([\\d.]+)\\s*([a-zA-Z]+)\\s*");
  private static final List<String> UNITS =
      List.of(
          ("s sec secs second seconds m min mins minute minutes h hr hrs hour hours d day days"
                  + " w week weeks y yr yrs year years")
              .split(" ", -1));

  private static final BigDecimal LONGEST_MILLIS =
      BigDecimal.valueOf(Duration.ofDays(3_650_000).toMillis());

  private Durations() {}

  /**
   * A length of retention, in which m is months. A month has 31 days and every fourth year 366, so
   * that no row fails which the calendar allows.
   */
  static Duration retention(Scalar value, Optional<Node> unit) {
    Matcher together = WITH_UNIT.matcher(value.text());
    boolean joined = together.matches();
    String word =
        joined ? together.group(2) : unit.map(node -> Nodes.text(node, "unit")).orElse("");
    Scalar amount = joined ? value.withText(together.group(1)) : value;
    boolean inYears = word.strip().matches("(?i)y|yrs?|years?");
    if (amount.number().isPresent() && (inYears || word.strip().matches("(?i)m|mos?|months?"))) {
      BigDecimal months = amount.number().get().multiply(BigDecimal.valueOf(inYears ? 12 : 1));
      return ofMonths(
          Nodes.count(
              amount.withText(months.setScale(0, RoundingMode.CEILING).toPlainString()),
              "the age in months"));
    } else if (value.text().strip().matches("(?i)P(\\d{1,6}[YMWD])+")) {
      Period period = Period.parse(value.text().strip());
      return ofMonths(period.toTotalMonths()).plusDays(period.get(ChronoUnit.DAYS));
    }
    return read(value, unit);
  }

  /** Nothing if the text is no length of time. */
  public static Optional<Duration> parse(String text) {
    Scalar value = new Scalar(text, ScalarStyle.PLAIN, Span.TOP);
    return new Diagnostics("").attempt(value, () -> read(value, Optional.empty()));
  }

  /** In the largest unit that holds it whole, as {@link #parse} reads it. */
  public static String text(Duration length) {
    long seconds = length.toSeconds();
    if (length.toNanosPart() != 0 || seconds < 0) {
      return length.toString();
    } else if (seconds % 3_600 == 0) {
      return seconds % 86_400 == 0 && seconds > 86_400
          ? length.toDays() + "d"
          : length.toHours() + "h";
    }
    return seconds % 60 == 0 ? length.toMinutes() + "min" : seconds + "s";
  }

  private static Duration ofMonths(long months) {
    long years = months / 12;
    return Duration.ofDays(years * 365 + (years + 3) / 4 + months % 12 * 31);
  }

  static Duration read(Scalar value, Optional<Node> unit) {
    Matcher together = WITH_UNIT.matcher(value.text());
    if (together.matches()) {
      return of(value.withText(together.group(1)), value.withText(together.group(2)));
    } else if (value.number().isPresent()) {
      return of(
          value,
          unit.orElseThrow(() -> new ReadException(value, "the age needs a unit, such as h or d")));
    }
    try {
      return Duration.parse(value.text().strip());
    } catch (DateTimeException notIso) {
      throw Nodes.expected(value, "the age", "a number with a unit, such as 6h");
    }
  }

  private static Duration of(Scalar amount, Node unit) {
    long seconds =
        switch (Nodes.word(unit, "unit", UNITS).charAt(0)) {
          case 's' -> 1;
          case 'm' -> 60;
          case 'h' -> 3_600;
          case 'd' -> 86_400;
          case 'w' -> 7 * 86_400;
          default -> 365 * 86_400;
        };
    BigDecimal millis =
        Nodes.number(amount, "the age").multiply(BigDecimal.valueOf(seconds * 1_000));
    if (millis.abs().compareTo(LONGEST_MILLIS) > 0) {
      throw Nodes.expected(amount, "the age", "at most 10,000 years");
    }
    return Duration.ofMillis(millis.setScale(0, RoundingMode.FLOOR).longValueExact());
  }
}
