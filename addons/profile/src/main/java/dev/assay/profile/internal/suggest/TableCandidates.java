package dev.assay.profile.internal.suggest;

import static java.util.Objects.requireNonNull;

import dev.assay.Column;
import dev.assay.Columns;
import dev.assay.Expectations;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.Suggestion;
import dev.assay.profile.internal.ColumnName;
import dev.assay.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The checks to suggest on a table as a whole: row count, keys, freshness and order of times. */
record TableCandidates(Profile profile, TableKeys keys, Instant now) {
  private static final int DAYS_FRESH = 7;

  /** On a Monday, the newest row of a live table may be from Friday. */
  private static final int DAYS_QUIET = 3;

  /** A column with one duplicate in this many values is still meant as a key. */
  static final int FEW_DUPLICATES = 1_000;

  /** One duplicate that a sample happens to hold is scaled up to many. */
  private static final int FEW_IN_A_SAMPLE = 10;

  /** A column of dates or timestamps, and the days that it spans. */
  private record Span(
      ColumnProfile column, LocalDate first, LocalDate median, LocalDate p99, LocalDate last) {}

  List<Suggestion> all() {
    List<Suggestion> all = new ArrayList<>(List.of(rowCount()));
    key().ifPresent(all::add);
    keys.unique().forEach(key -> all.add(declaredUnique(key)));
    keys.references().stream()
        .filter(key -> key.declared() || hasValues(key.columns()))
        .forEach(key -> all.add(reference(key)));
    List<Span> times = times();
    live().ifPresent(span -> all.add(freshness(span)));
    for (int i = 1; i < times.size(); i++) {
      order(times.get(i - 1), times.get(i)).ifPresent(all::add);
    }
    return all;
  }

  /** The time column that shows new rows arriving, if one does. */
  Optional<String> liveColumn() {
    return live().map(span -> span.column().name());
  }

  private boolean hasValues(List<String> columns) {
    return profile.columns().stream()
        .filter(column -> columns.contains(column.name()))
        .allMatch(column -> column.present() > 0);
  }

  private Optional<Span> live() {
    return times().stream().filter(this::isLive).findFirst();
  }

  private List<Span> times() {
    return profile.columns().stream().flatMap(column -> span(column).stream()).toList();
  }

  private Suggestion rowCount() {
    return profile.rows() == 0
        ? Candidate.of(Expectations.tableExists(), "tableExists()").blocking("it has no rows yet")
        : Candidate.of(Expectations.rowCount().atLeast(1), "rowCount().atLeast(1)")
            .blocking("it has " + Text.count(profile.rows(), "row"));
  }

  /** Only the first column is taken for a key: a later id that does not repeat yet may soon. */
  private Optional<Suggestion> key() {
    if (!keys.primary().isEmpty()) {
      String java = "columns(" + JavaSource.literals(keys.primary()) + ").primaryKey()";
      Candidate primaryKey = Candidate.of(columns(keys.primary()).primaryKey(), java);
      return Optional.of(primaryKey.blocking(Evidence.PRIMARY_KEY));
    }
    return keys.unique().isEmpty()
        ? unique(profile.columns().get(0)).or(this::noDuplicateRows)
        : Optional.empty();
  }

  private static Suggestion declaredUnique(List<String> key) {
    String java = "columns(" + JavaSource.literals(key) + ").unique()";
    return Candidate.of(columns(key).unique(), java).blocking(Evidence.UNIQUE);
  }

  private static Optional<Suggestion> unique(ColumnProfile column) {
    long values = column.present();
    long apparent = values - column.approximate().distinct().orElse(0);
    // No estimate becomes a tolerance or evidence: the run on all rows counts the duplicates.
    long duplicates = column.estimated() && apparent * FEW_IN_A_SAMPLE <= values ? 0 : apparent;
    if (!ColumnName.of(column.name()).isId()
        || values < Candidate.FEWEST_VALUES
        || duplicates * FEW_DUPLICATES > values) {
      return Optional.empty();
    }
    String evidence =
        "named like a key; "
            + Candidate.share(values - duplicates, values, "value")
            + " are distinct";
    return Candidate.on(column, Column::unique, "unique()")
        .tolerating(2 * duplicates, values)
        .map(it -> duplicates == 0 ? it.blocking(evidence) : it.warning(evidence));
  }

  private Optional<Suggestion> noDuplicateRows() {
    String evidence = "it has no key, but all " + Text.count(profile.rows(), "row") + " differ";
    Candidate candidate = Candidate.of(Expectations.noDuplicateRows(), "noDuplicateRows()");
    boolean likely = profile.columns().stream().anyMatch(TableCandidates::isMostlyDistinct);
    return likely ? Optional.of(candidate.warning(evidence)) : Optional.empty();
  }

  private static boolean isMostlyDistinct(ColumnProfile column) {
    return column.rows() >= Candidate.FEWEST_VALUES
        && 2 * column.approximate().distinct().orElse(0) > column.rows();
  }

  private static Suggestion reference(TableKeys.Reference key) {
    String parent = key.parent().table().toString();
    String java =
        "columns(%s).references(%s, %s)"
            .formatted(
                JavaSource.literals(key.columns()),
                JavaSource.literal(parent),
                JavaSource.literals(key.parent().columns()));
    String[] parentColumns = key.parent().columns().toArray(String[]::new);
    Candidate candidate =
        Candidate.of(columns(key.columns()).references(parent, parentColumns), java);
    return key.declared()
        ? candidate.blocking(Evidence.FOREIGN_KEY)
        : candidate.warning("named after the parent's key, which has all of its values");
  }

  /** Tomorrow is today in some zone. A few values far ahead are ignored. */
  private boolean isLive(Span span) {
    LocalDate today = RangeCandidates.day(now);
    LocalDate tomorrow = today.plusDays(1);
    LocalDate newest = span.last().isAfter(tomorrow) ? span.p99() : span.last();
    return !newest.isAfter(tomorrow)
        && !newest.isBefore(today.minusDays(DAYS_QUIET))
        && !ColumnName.of(span.column().name()).mayBeInFuture();
  }

  private static Suggestion freshness(Span span) {
    String java = "freshWithin(Duration.ofDays(" + DAYS_FRESH + "))";
    return Candidate.on(span.column(), it -> it.freshWithin(Duration.ofDays(DAYS_FRESH)), java)
        .warning("it has values from the last " + DAYS_QUIET + " days");
  }

  /** Columns whose spans do not overlap may well be in order by accident. */
  private Optional<Suggestion> order(Span earlier, Span later) {
    if (earlier.column().column().type().family() != later.column().column().type().family()
        || later.median().isBefore(earlier.median())
        || later.first().isAfter(earlier.last())) {
      return Optional.empty();
    }
    String other = earlier.column().name();
    String java = "atLeast(column(" + JavaSource.literal(other) + "))";
    return Optional.of(
        Candidate.on(later.column(), it -> it.atLeast(Expectations.column(other)), java)
            .warning(Candidate.share(0, profile.rows(), "row") + " has them out of order"));
  }

  private static Optional<Span> span(ColumnProfile column) {
    Map<Integer, Object> percentiles = column.approximate().percentiles();
    return ColumnCandidates.usableRange(column)
        .filter(values -> column.column().type().family().isPointInTime())
        .filter(values -> column.present() >= Candidate.FEWEST_VALUES && !percentiles.isEmpty())
        .map(
            values ->
                new Span(
                    column,
                    RangeCandidates.day(values.min()),
                    RangeCandidates.day(requireNonNull(percentiles.get(50))),
                    RangeCandidates.day(requireNonNull(percentiles.get(99))),
                    RangeCandidates.day(values.max())));
  }

  private static Columns columns(List<String> names) {
    return Expectations.columns(names.toArray(String[]::new));
  }
}
