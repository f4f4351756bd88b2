package dev.assay.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Matches a name that a person wrote against the names that exist. */
public final class Names {
  private static final int MOST_SUGGESTIONS = 3;

  private Names() {}

  /** The exact match, else the one match that ignores case, else nothing. */
  public static <T> Optional<T> find(String wanted, List<T> candidates, Function<T, String> name) {
    List<T> alike =
        candidates.stream()
            .filter(candidate -> name.apply(candidate).equalsIgnoreCase(wanted))
            .toList();
    return alike.size() == 1
        ? Optional.of(alike.get(0))
        : alike.stream().filter(candidate -> name.apply(candidate).equals(wanted)).findFirst();
  }

  /** Says that a name was not found, and which are nearest. */
  public static String miss(String kind, String wanted, Stream<String> candidates) {
    String lower = wanted.toLowerCase(Locale.ROOT);
    TreeMap<Integer, List<String>> byDistance =
        candidates
            .distinct()
            .sorted()
            .collect(
                Collectors.groupingBy(
                    candidate -> distance(lower, candidate.toLowerCase(Locale.ROOT)),
                    TreeMap::new,
                    Collectors.toList()));
    String miss = "no " + kind + " " + quoted(wanted);
    if (byDistance.isEmpty()) {
      return miss;
    }
    Stream<String> nearest =
        byDistance.firstEntry().getValue().stream().limit(MOST_SUGGESTIONS).map(Names::quoted);
    return byDistance.firstKey() <= Math.max(2, wanted.length() / 3)
        ? miss + "; did you mean " + nearest.collect(joining(" or ")) + "?"
        : miss + "; the nearest is " + nearest.collect(joining(" or "));
  }

  private static String quoted(String name) {
    return name.contains("\"") ? name : '"' + name + '"';
  }

  /** The letters to add, drop, change or swap with a neighbour. */
  public static int distance(String from, String to) {
    int[][] cost = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int changed = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(changed, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && from.charAt(i - 1) == to.charAt(j - 2)
            && from.charAt(i - 2) == to.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[from.length()][to.length()];
  }
}
