package dev.assay.profile.internal.histogram;

import dev.assay.catalog.TypeFamily;
import dev.assay.profile.ColumnProfile;
import dev.assay.rule.Field;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Chooses bins for dates and timestamps that begin on a round hour, day, month or year of the
 * suite's zone.
 */
record TimeBins(Field field) {
  /** A Monday and a New Year's Day, so that weeks, quarters and years all count from it. */
  private static final LocalDateTime ORIGIN = LocalDateTime.of(2001, 1, 1, 0, 0);

  /** The years of SQL's literals. Times beyond count as infinite. */
  private static final LocalDateTime EARLIEST = LocalDateTime.of(1, 1, 1, 0, 0);

  private static final LocalDateTime LATEST =
      LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_999_000);

  private record Widths(ChronoUnit unit, List<Integer> amounts) {}

  private static final List<Widths> WIDTHS =
      List.of(
          new Widths(ChronoUnit.SECONDS, List.of(1, 2, 3, 5, 10, 15, 20, 30)),
          new Widths(ChronoUnit.MINUTES, List.of(1, 2, 3, 5, 10, 15, 20, 30)),
          new Widths(ChronoUnit.HOURS, List.of(1, 2, 3, 4, 6, 8, 12)),
          new Widths(ChronoUnit.DAYS, List.of(1, 2, 3, 4, 5, 7, 10, 14, 21)),
          new Widths(ChronoUnit.MONTHS, List.of(1, 2, 3, 4, 6)),
          new Widths(
              ChronoUnit.YEARS, List.of(1, 2, 3, 4, 5, 10, 20, 25, 50, 100, 200, 500, 1000)));

  static Optional<Bins> of(Field field, ColumnProfile column) {
    TimeBins times = new TimeBins(field);
    ColumnProfile.Range range = column.range().orElseThrow();
    Object min = isFinite(range.min()) ? range.min() : times.typed(EARLIEST, ZoneOffset.UTC);
    Object max = isFinite(range.max()) ? range.max() : times.typed(LATEST, ZoneOffset.UTC);
    return UsualRange.of(column, times::seconds)
        .map(usual -> Bins.between(field, min, times.edges(usual), max));
  }

  private Stream<Object> edges(UsualRange seconds) {
    for (Widths widths : WIDTHS) {
      ChronoUnit unit = widths.unit();
      // Decades begin in a year that ends in 0.
      LocalDateTime origin = unit == ChronoUnit.YEARS ? ORIGIN.minusYears(1) : ORIGIN;
      UsualRange units =
          new UsualRange(count(unit, origin, seconds.low()), count(unit, origin, seconds.high()));
      for (int amount : widths.amounts()) {
        Optional<List<BigDecimal>> edges = units.edges(BigDecimal.valueOf(amount));
        if (edges.isPresent() && (unit.isDateBased() || field.family() != TypeFamily.DATE)) {
          return edges.get().stream()
              .map(edge -> typed(origin.plus(edge.longValue(), unit), field.zone()));
        }
      }
    }
    return Stream.of();
  }

  /** The whole units from the origin to a time, rounded down. */
  private static BigDecimal count(ChronoUnit unit, LocalDateTime origin, BigDecimal seconds) {
    LocalDateTime time = ORIGIN.plusSeconds(seconds.longValue());
    long units = unit.between(origin, time);
    return BigDecimal.valueOf(origin.plus(units, unit).isAfter(time) ? units - 1 : units);
  }

  private Optional<BigDecimal> seconds(Object value) {
    return Optional.of(value)
        .filter(TimeBins::isFinite)
        .map(time -> BigDecimal.valueOf(ChronoUnit.SECONDS.between(ORIGIN, wallClock(time))));
  }

  private LocalDateTime wallClock(Object time) {
    if (time instanceof Instant instant) {
      return LocalDateTime.ofInstant(instant, field.zone());
    }
    return time instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) time;
  }

  private Object typed(LocalDateTime time, ZoneId zone) {
    return switch (field.family()) {
      case DATE -> time.toLocalDate();
      case TIMESTAMP_TZ -> time.atZone(zone).toInstant();
      default -> time;
    };
  }

  private static boolean isFinite(Object time) {
    return time.toString().matches("(?!0000)\\d{4}-.*");
  }
}
