package dev.assay.profile.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.assay.profile.Distribution.Frequency;
import dev.assay.profile.internal.scan.ColumnStat.Basic;
import dev.assay.rule.Field;
import dev.assay.text.Text;
import dev.assay.util.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The result rows that a query gave for one column, and the sums and extremes over them. */
record StatRows(Field field, List<Map<ColumnStat, Object>> rows) {
  private static final Comparator<Object> ORDER = (a, b) -> Values.compare(a, b).orElseThrow();

  Optional<Object> least(ColumnStat stat) {
    return values(stat).min(ORDER).map(this::converted);
  }

  Optional<Object> greatest(ColumnStat stat) {
    return values(stat).max(ORDER).map(this::converted);
  }

  /** The top values that occur at least {@code fewestRows} times, the commonest first. */
  Stream<Frequency> top(long fewestRows) {
    return rows.stream()
        .filter(row -> count(row, Basic.RANK) > 0 && count(row, Basic.FINITE) >= fewestRows)
        .filter(row -> row.containsKey(Basic.MIN))
        .sorted(Comparator.comparing(row -> count(row, Basic.RANK)))
        .map(
            row ->
                new Frequency(
                    converted(requireNonNull(row.get(Basic.MIN))), count(row, Basic.FINITE)));
  }

  /** Includes every value that a profile could show. */
  Stream<String> seenValues() {
    return Stream.concat(values(Basic.MIN), values(Basic.MAX))
        .map(this::converted)
        .map(Text::value);
  }

  long sum(ColumnStat stat) {
    return counts(stat).sum();
  }

  LongStream counts(ColumnStat stat) {
    return values(stat).mapToLong(count -> ((Number) count).longValue());
  }

  Stream<Object> values(ColumnStat stat) {
    return rows.stream().flatMap(row -> Stream.ofNullable(row.get(stat)));
  }

  static long count(Map<ColumnStat, Object> row, ColumnStat stat) {
    return ((Number) row.getOrDefault(stat, 0)).longValue();
  }

  private Object converted(Object value) {
    return ColumnGroup.toColumnType(value, field);
  }
}
