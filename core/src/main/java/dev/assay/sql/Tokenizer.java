package dev.assay.sql;

import dev.assay.sql.Lexicon.Feature;
import dev.assay.sql.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits SQL into tokens, by the rules of a {@link Lexicon}. */
final class Tokenizer {
  private static final Pattern WORD =
      Pattern.compile("[A-Za-z_\\x{80}-\\x{10FFFF}][\\w$\\x{80}-\\x{10FFFF}]*+");
  private static final Pattern JAVA_WORD =
      Pattern.compile("(?!\\$\\$)\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+");
  private static final Pattern DOLLAR_TAG =
      Pattern.compile("\\$(?:[A-Za-z_\\x{80}-\\x{10FFFF}][\\w\\x{80}-\\x{10FFFF}]*+)?\\$");
  private static final Pattern REST_OF_LINE = Pattern.compile("[^\\n\\r]*+");

  private final String sql;
  private final Set<Feature> features;
  private int at;

  /** A string on the next line continues an escape string, escapes included. */
  private boolean inEscapeString;

  Tokenizer(String sql, Set<Feature> features) {
    this.sql = sql;
    this.features = features;
  }

  List<Token> tokens() {
    List<Token> tokens = new ArrayList<>();
    while (at < sql.length()) {
      int start = at;
      if (sql.charAt(at) <= ' ') {
        at++;
      } else {
        Kind kind = comment().orElseGet(this::token);
        tokens.add(new Token(kind, sql.substring(start, at), start));
      }
    }
    return tokens;
  }

  private Optional<Kind> comment() {
    if (sql.startsWith("--", at)
        || (features.contains(Feature.SLASH_COMMENTS) && sql.startsWith("//", at))) {
      at += lookingAt(REST_OF_LINE).length();
      return Optional.of(Kind.COMMENT);
    }
    return sql.startsWith("/*", at) && !features.contains(Feature.COMMENT_MARKS)
        ? Optional.of(blockComment())
        : Optional.empty();
  }

  private Kind token() {
    inEscapeString =
        sql.charAt(at) == '\''
            ? inEscapeString
            : features.contains(Feature.ESCAPE_STRINGS) && skip("e'", 1);
    char first = sql.charAt(at);
    if (first == '\'') {
      return quoted(
          Kind.STRING, first, inEscapeString || features.contains(Feature.BACKSLASH_ESCAPES));
    } else if (first == '"'
        || skip("u&\"", 2)
        || (first == '`' && features.contains(Feature.BACKTICKS))) {
      return quoted(Kind.QUOTED_NAME, sql.charAt(at), false);
    } else if (first == '[' && features.contains(Feature.BRACKETED_NAMES)) {
      return quoted(Kind.QUOTED_NAME, ']', false);
    }
    String word = lookingAt(features.contains(Feature.JAVA_IDENTIFIERS) ? JAVA_WORD : WORD);
    if (!word.isEmpty()) {
      at += word.length();
      return Kind.WORD;
    }
    String tag = lookingAt(DOLLAR_TAG);
    if (tag.equals("$$") || (!tag.isEmpty() && features.contains(Feature.TAGGED_DOLLAR_QUOTES))) {
      int end = sql.indexOf(tag, at + tag.length());
      at = end < 0 ? sql.length() : end + tag.length();
      return end < 0 ? Kind.UNCLOSED : Kind.STRING;
    }
    boolean isMark =
        sql.startsWith("/*", at) || (sql.startsWith("*/", at) && !sql.startsWith("*/*", at));
    at += isMark && features.contains(Feature.COMMENT_MARKS) ? 2 : 1;
    return Kind.SYMBOL;
  }

  private Kind quoted(Kind kind, char quote, boolean escapes) {
    for (at++; at < sql.length(); at++) {
      char next = sql.charAt(at);
      if (next == '\\' && escapes) {
        at++;
      } else if (next == quote && (++at == sql.length() || sql.charAt(at) != quote)) {
        return kind;
      }
    }
    at = sql.length();
    return Kind.UNCLOSED;
  }

  private Kind blockComment() {
    int open = 0;
    do {
      boolean mayOpen = open == 0 || !features.contains(Feature.FLAT_COMMENTS);
      int step = mayOpen && sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
      open += step;
      at += step == 0 ? 1 : 2;
    } while (open > 0 && at < sql.length());
    return open > 0 ? Kind.UNCLOSED : Kind.COMMENT;
  }

  /** Moves past so many characters, if the SQL goes on with the prefix in any case. */
  private boolean skip(String prefix, int characters) {
    boolean found = sql.regionMatches(true, at, prefix, 0, prefix.length());
    at += found ? characters : 0;
    return found;
  }

  private String lookingAt(Pattern pattern) {
    Matcher matcher = pattern.matcher(sql).region(at, sql.length());
    return matcher.lookingAt() ? matcher.group() : "";
  }
}
