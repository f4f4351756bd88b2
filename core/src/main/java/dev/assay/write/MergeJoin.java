package dev.assay.write;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;

/**
 * A merge's two tables, with every name quoted.
 *
 * @param key the columns by which rows match, which are unique and not NULL among the staged rows
 * @param isIndexed whether the target is known to have an index that finds a key
 */
public record MergeJoin(String target, String staged, List<MergeJoin.Pair> key, boolean isIndexed) {

  /** A column's name in each table. */
  public record Pair(String target, String staged) {}

  /** The condition on which two rows match. Not every database allows an alias in a DELETE. */
  public String on() {
    return key.stream()
        .map(pair -> target + "." + pair.target() + " = " + staged + "." + pair.staged())
        .collect(joining(" AND "));
  }

  /** One side of each pair, as a list. */
  public static String list(List<Pair> pairs, Function<Pair, String> side) {
    return pairs.stream().map(side).collect(joining(", "));
  }

  /** A condition on a staged row: the target has its key. */
  public String isMatched() {
    return "EXISTS (SELECT 1 FROM " + target + " WHERE " + on() + ")";
  }

  /** A condition on a row of the target: its key is staged. */
  public String isStaged() {
    return "EXISTS (SELECT 1 FROM " + staged + " WHERE " + on() + ")";
  }
}
