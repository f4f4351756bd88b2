package dev.assay.h2;

import dev.assay.dialect.Problem;
import dev.assay.dialect.Statements;
import dev.assay.sql.Lexicon;
import dev.assay.sql.Token;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** The compatibility mode, where it changes what SQL means. */
record H2Mode(String name) {

  private static final Pattern PUNCTUATION = Pattern.compile("['\"`()]|--|//|/\\*|\\$\\$");

  /** The database's mode, unless checks would go wrong in it. */
  static H2Mode supported(Statements statements) throws SQLException {
    String name = H2Mode.setting("MODE", statements);
    if (name.equals("Oracle")) {
      throw new Problem.Failure(
          Problem.Reach.CHECK,
          "H2's MODE=Oracle takes an empty text for NULL and a date for a timestamp, so checks"
              + " would pass bad rows; use any other mode");
    }
    return new H2Mode(name);
  }

  /** The lexicon knows no square brackets, and would take what is in them for SQL. */
  void refuse(String sql) throws SQLException {
    if (name.equals("MSSQLServer")
        && H2Identifiers.lexicon(Lexicon.Feature.BRACKETED_NAMES).tokens(sql).stream()
            .filter(Token::isName)
            .map(Token::text)
            .anyMatch(token -> token.startsWith("[") && PUNCTUATION.matcher(token).find())) {
      throw new Problem.Failure(
          Problem.Reach.CHECK,
          "a name in square brackets holds a quote, a bracket or a comment mark;"
              + " put it in double quotes");
    }
  }

  static String setting(String name, Statements statements) throws SQLException {
    return statements
        .list(
            "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = ?",
            row -> row.getString(1),
            name)
        .get(0);
  }
}
