package dev.assay.h2;

import dev.assay.sql.Lexicon;
import dev.assay.sql.Lexicon.Feature;
import dev.assay.sql.Token;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The identifiers and keywords of some SQL or Java source, in upper case, and the dots between
 * them.
 *
 * @param writingPhrase those of them that show it to write, if any do
 */
record H2Identifiers(List<String> all, Optional<String> writingPhrase) {
  /** H2 lets a query change rows that later checks read, and things that no rollback restores. */
  private static final List<String> WRITING_PHRASES =
      List.of(
          "OLD TABLE",
          "NEW TABLE",
          "FINAL TABLE",
          "NEXT VALUE FOR",
          "NEXTVAL",
          "CSVWRITE",
          "FILE_WRITE",
          "LINK_SCHEMA",
          "ABORT_SESSION",
          "CANCEL_SESSION");

  static final String DOT = ".";

  static final Lexicon LEXICON = lexicon().refusing(WRITING_PHRASES.toArray(String[]::new));

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$]++|\\.");
  private static final Pattern JAVA_TEXT =
      Pattern.compile(
          "(?s)//[^\\n]*+|/\\*.*?\\*/|'\\\\?.'|\"\"\"(.*?)\"\"\"|\"((?:[^\"\\\\]++|\\\\.)*+)\"");
  private static final Pattern WRITING_STATEMENT =
      Pattern.compile(
          "(?is)\\s*+(INSERT INTO|MERGE INTO|DELETE FROM|UPDATE(?= \\S++ SET\\b)|COMMIT(?=\\W*+$)"
              + "|(?:CREATE|ALTER|DROP|TRUNCATE)(?=(?: \\w++){0,3}? "
              + "(?:TABLE|VIEW|INDEX|SEQUENCE|SCHEMA|ALIAS|TRIGGER|USER|ALL OBJECTS)\\b))");

  /** How H2 reads SQL, with any further features. */
  static Lexicon lexicon(Feature... more) {
    Set<Feature> features =
        EnumSet.of(Feature.SLASH_COMMENTS, Feature.BACKTICKS, Feature.JAVA_IDENTIFIERS);
    features.addAll(List.of(more));
    return new Lexicon(Set.copyOf(features), List.of());
  }

  static H2Identifiers ofSql(String sql) {
    return of(LEXICON.tokens(sql));
  }

  static H2Identifiers of(List<Token> tokens) {
    List<String> words =
        tokens.stream()
            .filter(token -> token.is(DOT) || token.isName())
            .map(token -> folded(token.name()))
            .toList();
    return new H2Identifiers(words, phraseIn(words));
  }

  /** A function reaches the database only through a connection, with SQL from its strings. */
  static H2Identifiers ofJava(String source) {
    List<String> strings = source.contains("Connection") ? strings(source) : List.of();
    List<String> words =
        strings.stream()
            .flatMap(text -> words(text.replaceAll("'[^']*+'", " ")).stream())
            .map(H2Identifiers::folded)
            .toList();
    Optional<String> statement =
        strings.stream()
            .map(text -> WRITING_STATEMENT.matcher(text.replaceAll("\\s++", " ")))
            .filter(Matcher::lookingAt)
            .map(found -> folded(found.group(1)))
            .findFirst();
    return new H2Identifiers(words, statement.or(() -> phraseIn(words)));
  }

  static String folded(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  private static List<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).toList();
  }

  private static List<String> strings(String source) {
    return JAVA_TEXT
        .matcher(source)
        .results()
        .filter(found -> found.group().startsWith("\""))
        .map(found -> found.group(found.group(1) == null ? 2 : 1).replaceAll("\\\\[nrt]", " "))
        .toList();
  }

  /** An escape character of the author's choice could spell any name, so it counts as writing. */
  private static Optional<String> phraseIn(List<String> words) {
    return WRITING_PHRASES.stream()
        .filter(phrase -> Collections.indexOfSubList(words, List.of(phrase.split(" ", -1))) >= 0)
        .findFirst()
        .or(
            () ->
                Optional.of("a name that UESCAPE hides").filter(any -> words.contains("UESCAPE")));
  }
}
