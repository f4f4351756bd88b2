package dev.assay.postgres;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.CharacterRun;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Accepts most matching values without the regex engine, which is the slowest part of a scan.
 *
 * <p>It takes patterns that are anchored at both ends and made of fixed characters and repeats of
 * one class, such as {@code ^ORD-[0-9]{6}$}. It proves where the fixed characters are, and then
 * trims the class away to show that every other character is in it. A value that misses the test
 * goes to the regex.
 */
final class PatternShortcut {
  /**
   * Trimming searches this for each byte, so common characters come first. No backslash, which
   * bytea would read.
   */
  private static final String TRIMMABLE =
      "etaoinsrlcm.0123456789udphgbfywkvxzjq_-+ABCDEFGHIJKLMNOPQRSTUVWXYZ @/:,!\"#$%&'()*;<=>?[]^`{|}~";

  /**
   * Trimming ends by searching the whole class, so a wide one goes without its rare punctuation.
   */
  private static final int MOST_MEMBERS = TRIMMABLE.indexOf('!');

  /** Each kind of separator takes a pass over the value, and many cost more than the regex. */
  private static final int MOST_SEPARATORS = 4;

  /** Marks a repeat in the outline of a pattern's fixed characters. */
  private static final char REPEAT = '\\';

  private static final int LONGEST_REPEAT = 100;

  private final StringBuilder like = new StringBuilder();
  private final StringBuilder outline = new StringBuilder();
  private final Set<String> classes = new HashSet<>();
  private long shortest;
  private long longest;
  private int unbounded;
  private int variable;

  private PatternShortcut() {}

  /** The match, after a shortcut if its pattern has one. */
  static Expr before(Expr.Matches matches) {
    return new PatternShortcut()
        .test(matches)
        .<Expr>map(test -> new Expr.Case(test, Constant.TRUE, matches))
        .orElse(matches);
  }

  private Optional<Expr> test(Expr.Matches matches) {
    List<CharacterRun> runs = matches.pattern().runs(TRIMMABLE);
    if (runs.stream().anyMatch(run -> run.min() > LONGEST_REPEAT)) {
      return Optional.empty();
    }
    runs.forEach(this::take);
    // The total length bounds a repeat only if no other repeat varies.
    if (classes.size() != 1 || (variable > unbounded && variable > 1)) {
      return Optional.empty();
    }
    String all = classes.iterator().next();
    String members = all.substring(0, Math.min(all.length(), MOST_MEMBERS));
    if (members.isEmpty()) {
      return Optional.empty();
    }
    Expr text = SqlFunction.CODE_POINTS.of(matches.text());
    return prefixed(text, members)
        .or(() -> surrounded(text, members))
        .or(() -> separated(text, members));
  }

  /** For {@code ORD-123}: trimming the end leaves the prefix, and the length does the rest. */
  private Optional<Expr> prefixed(Expr text, String members) {
    String prefix = outline.substring(0, outline.indexOf(String.valueOf(REPEAT)));
    boolean onlyRepeatsFollow = outline.chars().skip(prefix.length()).allMatch(c -> c == REPEAT);
    if (!onlyRepeatsFollow
        || (!prefix.isEmpty() && members.contains(prefix.substring(prefix.length() - 1)))) {
      return Optional.empty();
    }
    Expr length =
        variable == 0
            ? length(text, Comparison.EQUAL, shortest)
            : length(text, Comparison.AT_LEAST, shortest).and(shortEnough(text));
    return Optional.of(length.and(leaves("rtrim", text, members, prefix)));
  }

  /** For {@code a@b.c}: trimming both ends leaves just fixed characters. */
  private Optional<Expr> surrounded(Expr text, String members) {
    String left = trimmed(outline.toString(), members + REPEAT);
    return left.indexOf(REPEAT) >= 0
        ? Optional.empty()
        : Optional.of(hasShape(text).and(leaves("btrim", text, members, left)));
  }

  /** For {@code 12-34-56}: it has only members and separators, and no separator too many. */
  private Optional<Expr> separated(Expr text, String members) {
    Map<String, Long> separators =
        outline
            .chars()
            .filter(c -> c != REPEAT && members.indexOf(c) < 0)
            .mapToObj(Character::toString)
            .collect(groupingBy(separator -> separator, TreeMap::new, counting()));
    if (separators.size() > MOST_SEPARATORS) {
      return Optional.empty();
    }
    List<Expr> tests = new ArrayList<>(List.of(hasShape(text)));
    separators.forEach(
        (separator, count) ->
            tests.add(
                like(text, "%" + (escaped(separator) + "%").repeat(count.intValue() + 1)).not()));
    tests.add(leaves("btrim", text, String.join("", separators.keySet()) + members, ""));
    return Optional.of(Expr.allOf(tests));
  }

  /** The fixed characters are in order, with enough others between them and not too many. */
  private Expr hasShape(Expr text) {
    return like(text, like.toString()).and(shortEnough(text));
  }

  private Expr shortEnough(Expr text) {
    return variable > unbounded ? length(text, Comparison.AT_MOST, longest) : Constant.TRUE;
  }

  private static Expr length(Expr text, Comparison comparison, long bytes) {
    return Expr.template("octet_length({0})", text).is(comparison, Expr.literal(bytes));
  }

  private static Expr like(Expr text, String pattern) {
    return Expr.template("{0} LIKE {1}", text, Expr.literal(pattern));
  }

  private static Expr leaves(String trim, Expr text, String characters, String left) {
    return Expr.template(
        trim + "(textsend({0}), {1}) = {2}", text, Expr.literal(characters), Expr.literal(left));
  }

  private static String escaped(String character) {
    return (character.equals("%") || character.equals("_") ? "\\" : "") + character;
  }

  private void take(CharacterRun run) {
    String characters = run.characters();
    shortest += run.min();
    longest += run.max();
    if (characters.length() == 1 && run.min() == 1 && run.max() == 1) {
      like.append(escaped(characters));
      outline.append(characters);
      return;
    }
    classes.add(characters);
    like.append("_".repeat(run.min())).append(run.max() > run.min() ? "%" : "");
    outline.append(REPEAT);
    variable += run.max() > run.min() ? 1 : 0;
    unbounded += run.max() == Integer.MAX_VALUE ? 1 : 0;
  }

  private static String trimmed(String text, String characters) {
    int[] kept =
        IntStream.range(0, text.length())
            .filter(i -> characters.indexOf(text.charAt(i)) < 0)
            .toArray();
    return kept.length == 0 ? "" : text.substring(kept[0], kept[kept.length - 1] + 1);
  }
}
