package dev.assay.postgres;

import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.CharacterRun;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Accepts most matching values without the regex engine, which is the slowest part of a scan.
 *
 * <p>It takes patterns that are anchored at both ends and made of fixed characters and repeats of
 * one class, such as {@code ^ORD-[0-9]{6}$}. LIKE proves the order and the lengths. Trimming the
 * class from both ends must then leave just the fixed characters that are not in it, so every
 * wildcard stood for a member of the class. A value that misses the test goes to the regex.
 */
final class PatternShortcut {
  /**
   * Trimming searches this for each byte, so common characters come first. No backslash, which
   * bytea would read.
   */
  private static final String TRIMMABLE =
      "etaoinsrlcumdphgbfywkvxzjq0123456789._-+ABCDEFGHIJKLMNOPQRSTUVWXYZ @/:,!\"#$%&'()*;<=>?[]^`{|}~";

  /** Marks a repeat in the outline of a pattern's fixed characters. */
  private static final char REPEAT = '\\';

  private static final int LONGEST_REPEAT = 100;

  private final StringBuilder like = new StringBuilder();
  private final StringBuilder outline = new StringBuilder();
  private final Set<String> classes = new HashSet<>();
  private long longest;
  private int unbounded;
  private int variable;

  private PatternShortcut() {}

  /** The condition, with a shortcut before each pattern that has one. */
  static Expr within(Expr condition) {
    if (condition instanceof Expr.Not not) {
      return new Expr.Not(within(not.condition()));
    } else if (condition instanceof Expr.And and) {
      return new Expr.And(and.conditions().stream().map(PatternShortcut::within).toList());
    } else if (condition instanceof Expr.Or or) {
      return new Expr.Or(or.conditions().stream().map(PatternShortcut::within).toList());
    } else if (condition instanceof Expr.Matches matches) {
      return new PatternShortcut()
          .test(matches)
          .<Expr>map(test -> new Expr.Case(test, Constant.TRUE, matches))
          .orElse(matches);
    }
    return condition;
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
    String members = classes.iterator().next();
    String left = trimmed(outline.toString(), members + REPEAT);
    if (members.isEmpty() || left.indexOf(REPEAT) >= 0) {
      return Optional.empty();
    }
    Expr text = SqlFunction.CODE_POINTS.of(matches.text());
    Expr shortEnough =
        variable > unbounded
            ? Expr.template("octet_length({0}) <= {1}", text, Expr.literal(longest))
            : Constant.TRUE;
    return Optional.of(
        Expr.template("{0} LIKE {1}", text, Expr.literal(like.toString()))
            .and(shortEnough)
            .and(
                Expr.template(
                    "btrim(textsend({0}), {1}) = {2}",
                    text, Expr.literal(members), Expr.literal(left))));
  }

  private void take(CharacterRun run) {
    String characters = run.characters();
    longest += run.max();
    if (characters.length() == 1 && run.min() == 1 && run.max() == 1) {
      like.append(characters.equals("%") || characters.equals("_") ? "\\" : "").append(characters);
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
