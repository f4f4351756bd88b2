package dev.assay.reconcile.internal;

import static java.util.stream.Collectors.joining;

import dev.assay.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Counts the failing rows of a diff by kind, and keeps a few keys of each kind. */
final class Differences {
  private final Map<Difference.Kind, Long> rows = new EnumMap<>(Difference.Kind.class);
  private final Map<Difference.Kind, List<Difference>> kept = new EnumMap<>(Difference.Kind.class);
  private final int samples;
  private long surplus;

  Differences(int samples) {
    this.samples = samples;
  }

  void compare(KeyRows source, KeyRows target) {
    surplus += Math.max(0, target.rows() - source.rows());
    Difference.between(source, target).ifPresent(this::add);
  }

  private void add(Difference difference) {
    rows.merge(difference.kind(), difference.rows(), Long::sum);
    List<Difference> ofKind = kept.computeIfAbsent(difference.kind(), kind -> new ArrayList<>());
    if (ofKind.size() < samples) {
      ofKind.add(difference);
    }
  }

  long failingRows() {
    return rows.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The number of target rows that have no counterpart in the source. */
  long surplus() {
    return surplus;
  }

  /** Takes from each kind in turn, so that a common one does not hide a rare one. */
  List<Difference> examples() {
    return IntStream.range(0, samples)
        .boxed()
        .flatMap(
            turn -> kept.values().stream().flatMap(ofKind -> ofKind.stream().skip(turn).limit(1)))
        .limit(samples)
        .sorted(Comparator.comparing(Difference::kind))
        .toList();
  }

  String byKind() {
    return rows.entrySet().stream()
        .map(kind -> Text.number(kind.getValue()) + " " + kind.getKey().phrase)
        .collect(joining(", "));
  }
}
