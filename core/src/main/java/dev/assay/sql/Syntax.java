package dev.assay.sql;

import static java.util.stream.Collectors.joining;

import dev.assay.regex.Regex;

/** How one database's SQL differs from the standard form that {@link Printer} writes. */
public interface Syntax {
  /** The test for a pattern, which no standard covers. */
  Expr matches(Expr text, Regex pattern);

  /** How the database reads quotes and comments in the caller's SQL. */
  Lexicon lexicon();

  /** A function's spelling, as the text of an {@link Expr.Template}. */
  default String spelling(SqlFunction function) {
    return function.template();
  }

  /** An aggregate's spelling. A {@code FILTER} clause may follow it. */
  default String spelling(Aggregation function) {
    return function.template();
  }

  /**
   * An equivalent of a node that this database cannot take as it is. Called for each node as it is
   * printed; the children of the result are adapted in turn.
   */
  default Expr adapt(Expr node) {
    return node;
  }

  /** The clause that ends a query after so many rows. */
  default String limit(long rows) {
    return "LIMIT " + rows;
  }

  /** A quoted name. */
  default String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** A quoted, dotted name. */
  default String name(TableName name) {
    return name.parts().stream().map(this::name).collect(joining("."));
  }
}
