package dev.assay.profile.internal.scan;

import dev.assay.profile.Distribution;
import dev.assay.profile.internal.scan.Figure.Plain;
import dev.assay.rule.Field;
import dev.assay.text.Text;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Adds up the rows that a statement gave for one column. */
record Parts(Field field, List<Map<Figure, Object>> parts) {
  private static final Comparator<Object> ORDER = Parts::compare;

  Optional<Object> least(Figure figure) {
    return values(figure).min(ORDER);
  }

  Optional<Object> greatest(Figure figure) {
    return values(figure).max(ORDER);
  }

  /** The ranked values that at least so many rows have, the commonest first. */
  Stream<Distribution.Frequency> top(long fewestRows) {
    return parts.stream()
        .filter(part -> count(part, Plain.RANK) > 0 && count(part, Plain.FINITE) >= fewestRows)
        .sorted(Comparator.comparing(part -> count(part, Plain.RANK)))
        .flatMap(
            part ->
                Stream.ofNullable(part.get(Plain.MIN))
                    .map(
                        value ->
                            new Distribution.Frequency(
                                ColumnGroup.leave(value, field), count(part, Plain.FINITE))));
  }

  /** Every text that could be shown is among these. */
  Stream<String> seenValues() {
    return Stream.concat(values(Plain.MIN), values(Plain.MAX)).map(Text::value);
  }

  long sum(Figure figure) {
    return counts(figure).sum();
  }

  LongStream counts(Figure figure) {
    return readings(figure).mapToLong(count -> ((Number) count).longValue());
  }

  private Stream<Object> values(Figure figure) {
    return readings(figure).map(value -> ColumnGroup.leave(value, field));
  }

  Stream<Object> readings(Figure figure) {
    return parts.stream().flatMap(part -> Stream.ofNullable(part.get(figure)));
  }

  static long count(Map<Figure, Object> part, Figure figure) {
    return ((Number) part.getOrDefault(figure, 0)).longValue();
  }

  @SuppressWarnings("unchecked") // The values of one column are of one comparable class.
  private static int compare(Object first, Object second) {
    return first instanceof String text
        ? Arrays.compare(text.codePoints().toArray(), second.toString().codePoints().toArray())
        : ((Comparable<Object>) first).compareTo(second);
  }
}
