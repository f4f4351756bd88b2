package dev.assay.util;

import java.util.List;
import java.util.stream.Stream;

/** Immutable lists. */
public final class Lists {
  private Lists() {}

  public static <T> List<T> plus(List<? extends T> first, List<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }

  public static <T> List<T> with(List<? extends T> items, T last) {
    return plus(items, List.of(last));
  }
}
