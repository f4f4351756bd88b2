package dev.assay.sql;

import dev.assay.util.Arguments;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A database's rules for quotes and comments. With them Assay checks that a user's SQL cannot break
 * out of the brackets around it.
 *
 * @param writingPhrases words, in upper case and one blank apart, that make a query write. For a
 *     database whose transactions cannot be made read-only
 */
public record Lexicon(Set<Lexicon.Feature> features, List<String> writingPhrases) {
  /** What a database reads besides standard strings, quoted names and comments. */
  public enum Feature {
    /** A backslash escapes the next character in every string. */
    BACKSLASH_ESCAPES,
    /** A backslash escapes the next character in {@code E'...'}. */
    ESCAPE_STRINGS,
    /** {@code $tag$} quotes a string, as {@code $$} always does. */
    TAGGED_DOLLAR_QUOTES,
    /** {@code //} starts a comment. */
    SLASH_COMMENTS,
    /** Backticks quote a name. */
    BACKTICKS,
    /** Square brackets quote a name. */
    BRACKETED_NAMES,
    /** A word has only the characters of a Java identifier, and not all that are outside ASCII. */
    JAVA_IDENTIFIERS,
    /**
     * A no-break space and its like separate words, though only where a first, rough pass sees no
     * quote.
     */
    UNICODE_SPACES,
    /** A block comment ends at its first closing mark, as comments do not nest. */
    FLAT_COMMENTS,
    /** The marks of a block comment are symbols, and what is between them is SQL. */
    COMMENT_MARKS
  }

  /** A lexicon with these features. */
  public static Lexicon of(Feature... features) {
    return new Lexicon(Set.copyOf(List.of(features)), List.of());
  }

  /** This lexicon, refusing every fragment that holds one of these phrases. */
  public Lexicon refusing(String... writingPhrases) {
    return new Lexicon(features, List.of(writingPhrases));
  }

  /** The tokens of any SQL, without the white space between them. */
  public List<Token> tokens(String sql) {
    return new Tokenizer(sql, features).tokens();
  }

  /**
   * A text literal. No backslash is put before a quote, so it ends in the same place however a
   * server reads backslashes.
   */
  public String text(String value) {
    String quoted = "'" + value.replace("'", "''") + "'";
    if (features.contains(Feature.BACKSLASH_ESCAPES)) {
      return quoted.replace("\\", "\\\\");
    }
    return features.contains(Feature.ESCAPE_STRINGS) && value.contains("\\")
        ? "E" + quoted.replace("\\", "\\\\")
        : quoted;
  }

  /**
   * The words and quoted names of a fragment, in order.
   *
   * @throws IllegalArgumentException if it is empty, unbalanced, holds a second statement or would
   *     write
   */
  public List<String> names(String fragment) {
    List<Token> code =
        tokens(fragment).stream().filter(token -> token.kind() != Token.Kind.COMMENT).toList();
    requireBalanced(code);
    Arguments.check(
        !features.contains(Feature.UNICODE_SPACES)
            || code.stream()
                .noneMatch(
                    token ->
                        token.kind() == Token.Kind.WORD
                            && token.text().matches(".*[\\p{Z}\\p{Cf}].*")),
        "the SQL has a no-break space or another invisible character outside its quotes");
    List<String> names = code.stream().filter(Token::isName).map(Token::name).toList();
    List<String> words = names.stream().map(name -> name.toUpperCase(Locale.ROOT)).toList();
    for (String phrase : writingPhrases) {
      if (Collections.indexOfSubList(words, List.of(phrase.split(" ", -1))) >= 0) {
        throw new IllegalArgumentException(
            "checks only read, and the SQL would write with " + phrase);
      }
    }
    return names;
  }

  private static void requireBalanced(List<Token> code) {
    Arguments.check(!code.isEmpty(), "the SQL is empty");
    int depth = 0;
    for (Token token : code) {
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      Arguments.check(depth >= 0, "the SQL closes a bracket that it did not open");
      Arguments.check(!token.is(";"), "the SQL holds a second statement");
      if (token.kind() == Token.Kind.UNCLOSED) {
        String what =
            token.text().startsWith("/")
                ? "comment"
                : token.text().startsWith("$") ? "dollar quote" : "quote";
        throw new IllegalArgumentException("the SQL leaves a " + what + " open");
      }
    }
    Arguments.check(depth == 0, "the SQL leaves a bracket open");
  }
}
