package dev.assay.reconcile.internal;

import static java.util.stream.Collectors.joining;

import dev.assay.text.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Counts the failing rows of a diff by kind, and keeps a few examples of each kind. */
final class Differences<T> {
  private final Map<Difference.Kind, Long> rows = new EnumMap<>(Difference.Kind.class);
  private final Map<Difference.Kind, List<T>> kept = new EnumMap<>(Difference.Kind.class);
  private final int samples;
  private long surplus;

  Differences(int samples) {
    this.samples = samples;
  }

  void count(Difference.Kind kind, long inSource, long inTarget) {
    rows.merge(kind, Math.max(inSource, inTarget), Long::sum);
    surplus += Math.max(0, inTarget - inSource);
  }

  void offer(Difference.Kind kind, T example) {
    List<T> ofKind = kept.computeIfAbsent(kind, first -> new ArrayList<>());
    if (ofKind.size() < samples) {
      ofKind.add(example);
    }
  }

  long rows(Difference.Kind kind) {
    return rows.getOrDefault(kind, 0L);
  }

  long failingRows() {
    return rows.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The number of target rows that have no counterpart in the source. */
  long surplus() {
    return surplus;
  }

  /** Takes from each kind in turn, so that a common one does not hide a rare one. */
  List<T> examples() {
    return IntStream.range(0, samples)
        .boxed()
        .flatMap(
            turn ->
                kept.entrySet().stream()
                    .filter(ofKind -> turn < ofKind.getValue().size())
                    .map(ofKind -> Map.entry(ofKind.getKey(), ofKind.getValue().get(turn))))
        .limit(samples)
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  String byKind() {
    return rows.entrySet().stream()
        .map(kind -> Text.number(kind.getValue()) + " " + kind.getKey().phrase)
        .collect(joining(", "));
  }
}
