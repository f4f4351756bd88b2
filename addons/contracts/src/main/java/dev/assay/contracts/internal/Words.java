package dev.assay.contracts.internal;

import static java.util.Map.entry;

import dev.assay.text.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the word that a person meant. Case, blanks, dashes and underscores do not count. */
public final class Words {
  private static final int LONGEST = 60;
  private static final int MOST_SLIPS = 3;

  private Words() {}

  /** The candidate that is the same word. */
  public static Optional<String> same(String word, Collection<String> candidates) {
    String wanted = folded(word);
    return candidates.stream().filter(each -> folded(each).equals(wanted)).findFirst();
  }

  /** The candidate of which the word is likely a misspelling. */
  public static Optional<String> near(String word, Collection<String> candidates) {
    int length = folded(word).length();
    List<String> aboutAsLong =
        candidates.stream()
            .filter(each -> Math.abs(folded(each).length() - length) <= allowedSlips(each))
            .toList();
    return nearest(word, aboutAsLong).filter(each -> slips(word, each) <= allowedSlips(each));
  }

  /** Says that a word is not known, and which is nearest. */
  public static String miss(String what, String word, Collection<String> candidates) {
    String advice =
        near(word, candidates)
            .map(each -> "; did you mean " + quoted(each) + "?")
            .or(() -> nearest(word, candidates).map(each -> "; the nearest is " + quoted(each)))
            .orElse("");
    return "no " + what + " " + quoted(word) + advice;
  }

  public static String quoted(String text) {
    return '"' + brief(text) + '"';
  }

  /** On one line, and cut if it is long. */
  public static String brief(String text) {
    String line = text.strip().replaceAll("[\\s\\p{Cntrl}]+", " ");
    return line.codePointCount(0, line.length()) <= LONGEST
        ? line
        : line.substring(0, line.offsetByCodePoints(0, LONGEST)) + "...";
  }

  private static int allowedSlips(String word) {
    return Math.min(MOST_SLIPS, (word.length() + 1) / 4);
  }

  private static Optional<String> nearest(String word, Collection<String> candidates) {
    return candidates.stream()
        .map(each -> entry(each, slips(word, each)))
        .min(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry::getKey))
        .map(Map.Entry::getKey);
  }

  private static int slips(String word, String candidate) {
    return Names.distance(folded(word), folded(candidate));
  }

  private static String folded(String word) {
    StringBuilder folded = new StringBuilder();
    for (int i = 0; i < Math.min(word.length(), LONGEST); i++) {
      char next = word.charAt(i);
      if (next > ' ' && next != '_' && next != '-' && !Character.isSpaceChar(next)) {
        folded.append(Character.toLowerCase(next));
      }
    }
    return folded.toString();
  }
}
