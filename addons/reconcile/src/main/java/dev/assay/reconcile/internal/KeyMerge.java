package dev.assay.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.catalog.CheckException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;

/** A merge join of both sides' keys in the order of their hashes, in constant memory. */
final class KeyMerge {
  private KeyMerge() {}

  static void run(
      Sides sides,
      Both<DiffQueries> queries,
      HashRanges ranges,
      boolean fitsInMemory,
      Differences differences) {
    try (KeyBuffer source = new KeyBuffer(fitsInMemory);
        KeyBuffer target = new KeyBuffer(fitsInMemory)) {
      sides.read(
          () -> source.fill(queries.source(), ranges), () -> target.fill(queries.target(), ranges));
      merge(source, target, differences);
    } catch (IOException | UncheckedIOException failure) {
      throw new CheckException(
          "so many rows differ that their hashes need a temporary file, which failed: " + failure);
    }
  }

  private static void merge(KeyBuffer source, KeyBuffer target, Differences differences) {
    KeyRows inSource = source.next();
    KeyRows inTarget = target.next();
    KeyRows last = null;
    while (inSource != null || inTarget != null) {
      int order = Comparator.nullsLast(KeyRows.ORDER).compare(inSource, inTarget);
      KeyRows key = requireNonNull(order <= 0 ? inSource : inTarget);
      if (last != null && KeyRows.ORDER.compare(last, key) >= 0) {
        throw new CheckException(
            "the database's collation does not sort hex digits in their order");
      }
      last = key;
      differences.compare(
          order <= 0 ? key : key.absent(), order >= 0 ? requireNonNull(inTarget) : key.absent());
      inSource = order <= 0 ? source.next() : inSource;
      inTarget = order >= 0 ? target.next() : inTarget;
    }
  }
}
