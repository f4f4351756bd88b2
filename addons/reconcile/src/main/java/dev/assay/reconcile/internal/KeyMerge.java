package dev.assay.reconcile.internal;

import dev.assay.catalog.CheckException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A merge join of both sides' keys in the order of their hashes, in constant memory. */
final class KeyMerge {
  private final KeyBuffer source;
  private final Differences differences;
  private @Nullable KeyRows nextInSource;
  private String last = "";

  private KeyMerge(KeyBuffer source, Differences differences) {
    this.source = source;
    this.differences = differences;
    this.nextInSource = source.next();
  }

  static void run(
      DiffQueries source,
      DiffQueries target,
      HashRanges ranges,
      boolean fitsInMemory,
      Differences differences) {
    try (KeyBuffer buffer = new KeyBuffer(fitsInMemory)) {
      source.list(ranges, buffer::add);
      KeyMerge merge = new KeyMerge(buffer, differences);
      target.list(ranges, merge::match);
      merge.skipSourceWhile(hash -> true);
    } catch (IOException | UncheckedIOException failure) {
      throw new CheckException(
          "so many rows differ that their hashes need a temporary file, which failed: " + failure);
    }
  }

  private void match(KeyRows target) {
    skipSourceWhile(hash -> hash.compareTo(target.hash()) < 0);
    if (nextInSource != null && nextInSource.hash().equals(target.hash())) {
      compare(nextInSource, target);
      nextInSource = source.next();
    } else {
      compare(KeyRows.absent(target.hash()), target);
    }
  }

  /** Records the source's keys that the target has gone past, and so lacks. */
  private void skipSourceWhile(Predicate<String> isBehind) {
    while (nextInSource != null && isBehind.test(nextInSource.hash())) {
      compare(nextInSource, KeyRows.absent(nextInSource.hash()));
      nextInSource = source.next();
    }
  }

  private void compare(KeyRows inSource, KeyRows inTarget) {
    if (inSource.hash().compareTo(last) <= 0) {
      throw new CheckException("the database's collation does not sort hex digits in their order");
    }
    last = inSource.hash();
    differences.compare(inSource, inTarget);
  }
}
