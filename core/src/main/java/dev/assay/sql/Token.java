package dev.assay.sql;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word, name, string, comment or symbol of some SQL.
 *
 * @param text as it is written, with any quotes
 * @param start its offset in the SQL
 */
public record Token(Token.Kind kind, String text, int start) {
  private static final Pattern UNICODE_ESCAPE =
      Pattern.compile("\\\\(\\\\|\\p{XDigit}{4}|\\+(?:0\\p{XDigit}|10)\\p{XDigit}{4})");

  /** What a token is. */
  public enum Kind {
    /** A keyword, or a name without quotes. */
    WORD,
    QUOTED_NAME,
    STRING,
    COMMENT,
    /** Any other character. */
    SYMBOL,
    /** A string, name or comment that runs to the end of the SQL. */
    UNCLOSED
  }

  public int end() {
    return start + text.length();
  }

  /** Whether it is this keyword or symbol, in any case. */
  public boolean is(String word) {
    return text.equalsIgnoreCase(word);
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** The name that it spells, without quotes or Unicode escapes. */
  public String name() {
    if (kind != Kind.QUOTED_NAME) {
      return text;
    }
    boolean hasEscapes = Character.isLetter(text.charAt(0));
    String quote = text.substring(text.length() - 1);
    String name =
        text.substring(hasEscapes ? "U&\"".length() : 1, text.length() - 1)
            .replace(quote + quote, quote);
    return hasEscapes ? UNICODE_ESCAPE.matcher(name).replaceAll(Token::unescaped) : name;
  }

  private static String unescaped(MatchResult escape) {
    String code = escape.group(1);
    return Matcher.quoteReplacement(
        code.equals("\\") ? code : Character.toString(Integer.parseInt(code, 16)));
  }
}
