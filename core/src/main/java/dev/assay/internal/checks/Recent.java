package dev.assay.internal.checks;

import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Field;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;

/** No value lies ahead of the clock or, if there is a limit, further behind it than that. */
public record Recent(String column, Optional<Duration> limit) implements RowRule {
  /** The second day of year 1, which is in that year in every zone. */
  private static final Instant EARLIEST = Instant.parse("0001-01-02T00:00:00Z");

  @Override
  public Description describe() {
    return limit
        .map(age -> Descriptions.of("notOlderThan", List.of(column), age))
        .orElseGet(() -> Descriptions.of("notInFuture", List.of(column)));
  }

  @Override
  public Dimension dimension() {
    return Dimension.TIMELINESS;
  }

  @Override
  public Expr holds(Rows row) {
    Field field = Times.column(row, column);
    if (limit.isEmpty()) {
      return field.is(Comparison.AT_MOST, bound(row.now(), field));
    }
    boolean endless = limit.get().compareTo(Duration.between(EARLIEST, row.now())) > 0;
    Instant oldest = endless ? EARLIEST : row.now().minus(limit.get());
    return field.is(
        Comparison.AT_LEAST,
        field.family() == TypeFamily.DATE
            ? LocalDate.ofInstant(oldest, row.zone())
            : bound(oldest, field));
  }

  /** A time that clocks show twice is the earlier, so all of that hour precedes its second pass. */
  private static Object bound(Instant instant, Field field) {
    ZonedDateTime time = instant.atZone(field.zone());
    if (field.family() != TypeFamily.TIMESTAMP || time.equals(time.withEarlierOffsetAtOverlap())) {
      return instant;
    }
    return field
        .zone()
        .getRules()
        .getTransition(time.toLocalDateTime())
        .getDateTimeBefore()
        .minusNanos(1);
  }
}
