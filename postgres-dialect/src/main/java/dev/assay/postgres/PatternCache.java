package dev.assay.postgres;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps a statement within the patterns that PostgreSQL holds compiled. */
final class PatternCache {
  /** MAX_CACHED_RES in regexp.c. With one more, every pattern is compiled again for every row. */
  private static final int CACHED_PATTERNS = 32;

  /** Two are left for the suite's scope. */
  static final int MOST_PATTERNS = CACHED_PATTERNS - 2;

  private static final Pattern LITERAL = Pattern.compile("(~\\*? *E?)?'(?:[^']++|'')*+'");
  private static final Pattern SPECIAL = Pattern.compile("[\\[\\\\^$|]");

  private PatternCache() {}

  /** Errs towards too many: in a call of a regexp function, any literal that looks like one. */
  static Set<String> patternsIn(String sql) {
    boolean callsRegexp = sql.toLowerCase(Locale.ROOT).contains("regexp_");
    return LITERAL
        .matcher(sql)
        .results()
        .filter(
            literal ->
                literal.group(1) != null
                    || (callsRegexp && SPECIAL.matcher(literal.group()).find()))
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }
}
