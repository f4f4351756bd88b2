package dev.assay.profile.internal.suggest;

import dev.assay.Column;
import dev.assay.catalog.TypeFamily;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.ColumnProfile.Range;
import dev.assay.profile.Suggestion;
import dev.assay.profile.internal.ColumnName;
import dev.assay.profile.internal.ValueMasker;
import dev.assay.text.Text;
import dev.assay.util.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Suggests bounds on numbers and times. They are round and far out, so none is a row's own value.
 */
record RangeCandidates(ColumnProfile column, Range range) {
  /** It takes this many integers from 1 up to show that 0 does not occur. */
  private static final long MANY = 1_000;

  private static final int LONGEST_BOUND = 18;
  private static final int MARGIN_YEARS = 10;

  /** Times that reach back further are history, which has no natural start. */
  private static final int RECENT_YEAR = 1990;

  List<Suggestion> all(Instant now) {
    List<Suggestion> all = new ArrayList<>();
    TypeFamily family = column.column().type().family();
    if (family.isNumber() && column.notFinite() == 0 && !ColumnName.of(column.name()).isId()) {
      lowerBound().ifPresent(all::add);
      upperBound().ifPresent(all::add);
    } else if (family.isPointInTime()) {
      earliestDay(day(now)).ifPresent(all::add);
      notInFuture(day(now)).ifPresent(all::add);
    }
    return all;
  }

  private Optional<Suggestion> lowerBound() {
    if (isInteger()
        && decimal(range.min()).compareTo(BigDecimal.ONE) == 0
        && column.present() >= MANY) {
      return Optional.of(atLeast(1).warning(share(0) + " is below 1"));
    }
    return atLeast(0)
        .tolerating(range.negative(), column.present())
        .filter(it -> range.negative() * 100 <= column.present())
        .map(
            it ->
                it.warning(
                    share(range.negative())
                        + (range.negative() > 1 ? " are" : " is")
                        + " negative"));
  }

  private Optional<Suggestion> upperBound() {
    BigDecimal largest = decimal(range.max()).max(decimal(range.min()).negate());
    // Integers that never repeat are likely to be a counter, which has no ceiling.
    boolean grows = isInteger() && column.approximate().distinct().orElse(0) == column.present();
    int digits = Math.max(0, largest.precision() - largest.scale());
    if (largest.signum() == 0 || grows || digits + 1 > LONGEST_BOUND) {
      return Optional.empty();
    }
    long bound = BigDecimal.TEN.pow(digits + 1).longValueExact();
    String high = JavaSource.literal(bound);
    Candidate candidate =
        range.negative() == 0
            ? Candidate.on(column, it -> it.atMost(bound), "atMost(" + high + ")")
            : Candidate.on(
                column, it -> it.between(-bound, bound), "between(-" + high + ", " + high + ")");
    return Optional.of(candidate.warning(extremes(digits)));
  }

  /** Evidence is saved in source files, so it has only values that a profile shows by default. */
  private String extremes(int digits) {
    if (ValueMasker.masked(column).range().isEmpty()) {
      return "the longest of " + values() + " has " + digits + " digits";
    }
    String largest = "the largest of " + values() + " is " + Text.value(range.max());
    return range.negative() == 0
        ? largest
        : largest + ", and the smallest " + Text.value(range.min());
  }

  private Optional<Suggestion> earliestDay(LocalDate today) {
    LocalDate first = day(range.min());
    if (first.getYear() < RECENT_YEAR || first.isAfter(today)) {
      return Optional.empty();
    }
    int year = first.getYear() / MARGIN_YEARS * MARGIN_YEARS - MARGIN_YEARS;
    String java = "atLeast(LocalDate.of(" + year + ", 1, 1))";
    return Optional.of(
        Candidate.on(column, it -> it.atLeast(LocalDate.of(year, 1, 1)), java)
            .warning("the earliest of " + values() + " is in " + first.getYear()));
  }

  private Optional<Suggestion> notInFuture(LocalDate today) {
    if (day(range.max()).isAfter(today) || ColumnName.of(column.name()).mayBeInFuture()) {
      return Optional.empty();
    }
    Candidate candidate = Candidate.on(column, Column::notInFuture, "notInFuture()");
    return Optional.of(candidate.warning(share(0) + " is in the future"));
  }

  private Candidate atLeast(int bound) {
    return Candidate.on(column, it -> it.atLeast(bound), "atLeast(" + bound + ")");
  }

  private boolean isInteger() {
    return column.column().type().family() == TypeFamily.INTEGER;
  }

  private String values() {
    return Text.count(column.present(), "value");
  }

  private String share(long part) {
    return Candidate.share(part, column.present(), "value");
  }

  private static BigDecimal decimal(Object number) {
    return Values.decimal((Number) number);
  }

  /** The day in UTC, which is near enough. PostgreSQL's infinities lie outside the calendar. */
  static LocalDate day(Object time) {
    if (time instanceof Instant instant) {
      long day = Math.floorDiv(instant.getEpochSecond(), Duration.ofDays(1).toSeconds());
      return LocalDate.ofEpochDay(
          Math.max(LocalDate.MIN.toEpochDay(), Math.min(day, LocalDate.MAX.toEpochDay())));
    }
    return time instanceof LocalDateTime timestamp ? timestamp.toLocalDate() : (LocalDate) time;
  }
}
