package dev.assay.h2;

import dev.assay.dialect.Problem;
import dev.assay.dialect.Statements;
import dev.assay.sql.Lexicon;
import dev.assay.sql.Token;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** A query's EXPLAIN output, which names the tables that it reads. */
record H2Plan(String text) {

  /** What is no query has no plan, and stands for itself. */
  static H2Plan of(String sql, Statements statements) throws SQLException {
    return new H2Plan(
        sql.startsWith("SELECT")
            ? statements.rows("EXPLAIN " + sql, row -> row.getString(1)).get(0)
            : sql);
  }

  /** Exactly what the query uses: only H2 can tell a table from a column of the same name. */
  Set<H2Object> uses(H2Objects objects) {
    return objects.reachedFrom(objects.namedInFullBy(H2Identifiers.ofSql(text)));
  }

  /**
   * A session keeps a view's plans for ten seconds, and they go on reading a table that has been
   * renamed meanwhile. Such a plan is the comment after the view's name, up to a colon, after which
   * come conditions of the query around it.
   */
  void refuseOutdatedViews(Set<H2Object> used, H2Objects objects) throws SQLException {
    List<Token> tokens = H2Identifiers.lexicon(Lexicon.Feature.COMMENT_MARKS).tokens(text);
    Deque<Part> around = new ArrayDeque<>();
    Part part = new Part(used, false);
    List<H2Object> commented = List.of();
    for (int at = 0; at < tokens.size(); at++) {
      switch (tokens.get(at).text()) {
        case "/*" -> {
          around.push(part);
          boolean ofView = commented.stream().anyMatch(H2Object::isView);
          part = new Part(ofView ? objects.reachedFrom(commented) : part.readable(), true);
          commented = List.of();
        }
        case "(" -> {
          around.push(part);
          part = new Part(part.readable(), false);
        }
        case ")", "*/" -> part = around.pop();
        case ":" -> part = part.isComment() ? around.element() : part;
        case "FROM", "JOIN" -> {
          commented = objects.namedInFullBy(H2Identifiers.of(tableAfter(at, tokens)));
          part.refuseOthers(commented);
        }
        default -> {}
      }
    }
  }

  /** The tokens of a name in two parts, if one is next. A column's would have one or three. */
  private static List<Token> tableAfter(int keyword, List<Token> tokens) {
    List<Token> next =
        tokens.subList(keyword + 1, tokens.size()).stream()
            .dropWhile(token -> token.is("("))
            .limit(4)
            .toList();
    return next.stream().map(Token::text).toList().lastIndexOf(H2Identifiers.DOT) == 1
        ? next.subList(0, 3)
        : List.of();
  }

  /** What is in a comment or in brackets, and all that it has reason to read. */
  private record Part(Set<H2Object> readable, boolean isComment) {
    void refuseOthers(List<H2Object> reads) throws SQLException {
      for (H2Object read : reads) {
        if (!readable.contains(read)) {
          throw new Problem.Failure(
              Problem.Reach.CHECK,
              "H2 still reads the renamed %s for a view; send ALTER VIEW ... RECOMPILE after a rename"
                  .formatted(read.label()));
        }
      }
    }
  }
}
