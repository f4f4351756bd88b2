package dev.assay.reconcile.internal;

import static java.util.stream.Collectors.joining;

import dev.assay.reconcile.internal.DiffQueries.RangeTotals;
import dev.assay.text.Text;
import java.math.BigInteger;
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
  private final Margins margins;
  private long surplus;
  private BigInteger checksumGap = BigInteger.ZERO;
  private long sharedNumbers;
  private long lastNumber = KeyRows.NULL_KEY;

  Differences(int samples, Margins margins) {
    this.samples = samples;
    this.margins = margins;
  }

  /** Takes each key once, in {@link KeyRows#ORDER}. */
  void compare(KeyRows source, KeyRows target) {
    surplus += Math.max(0, target.rows() - source.rows());
    checksumGap = checksumGap.add(BigInteger.valueOf(source.rowHash() - target.rowHash()));
    sharedNumbers += source.number() == lastNumber ? 1 : 0;
    lastNumber = source.number();
    Difference.between(source, target, margins).ifPresent(this::add);
  }

  /**
   * Whether the keys, of which none failed, account for all that the sides' totals showed. Values
   * within a margin change the checksum, and keys that share a number look like one that repeats.
   */
  boolean explain(RangeTotals source, RangeTotals target) {
    return source.rows() == target.rows()
        && source.rows() - source.keys() == sharedNumbers
        && source.checksum().subtract(target.checksum()).equals(checksumGap);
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
