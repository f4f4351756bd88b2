package dev.assay.internal.checks;

import dev.assay.rule.AggregateRule;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Field;
import dev.assay.rule.Measurement;
import dev.assay.rule.Observation;
import dev.assay.rule.Rows;
import dev.assay.rule.Verdict;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.text.Text;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** The newest value is recent enough. */
public record FreshWithin(String column, Duration limit) implements AggregateRule {
  /**
   * Allows for any zone mix-up, while a sentinel such as 9999-12-31 cannot keep a dead table fresh.
   */
  private static final Duration MOST_AHEAD = Duration.ofHours(24);

  @Override
  public Description describe() {
    return Description.of(
        "freshWithin", List.of(column), "fresh within " + Text.duration(limit), limit);
  }

  @Override
  public Dimension dimension() {
    return Dimension.TIMELINESS;
  }

  @Override
  public Measurement<Verdict> measure(Rows rows) {
    Field field = Times.column(rows, column);
    Expr newest =
        Aggregation.MAX
            .of(field.fetched())
            .where(field.is(Comparison.AT_MOST, rows.now().plus(MOST_AHEAD)));
    return Measurement.of(
        List.of(newest),
        readings ->
            readings
                .value(0)
                .map(value -> judge(value, rows))
                .orElse(Verdict.of(false, "no value, or none less than 24h ahead of the clock")));
  }

  private Verdict judge(Object newest, Rows rows) {
    Instant instant = lastInstantOf(newest, rows.zone());
    Duration age =
        instant.isAfter(rows.now()) ? Duration.ZERO : Duration.between(instant, rows.now());
    Duration shown = age.truncatedTo(age.toHours() > 0 ? ChronoUnit.MINUTES : ChronoUnit.SECONDS);
    return Verdict.of(
        age.compareTo(limit) <= 0,
        "newest is " + Text.duration(shown) + " old",
        new Observation(newest, Optional.of(BigDecimal.valueOf(age.toSeconds())), true));
  }

  private static Instant lastInstantOf(Object value, ZoneId zone) {
    if (value instanceof LocalDate day) {
      return day.plusDays(1).atStartOfDay(zone).toInstant().minusNanos(1);
    }
    return value instanceof LocalDateTime wallClock
        ? wallClock.atZone(zone).toInstant()
        : (Instant) value;
  }

  @Override
  public boolean needsAllRows() {
    return false;
  }
}
