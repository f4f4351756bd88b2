package dev.assay.sql;

import dev.assay.regex.Regex;
import java.util.Set;

/** How one database's SQL differs from the standard form that the SQL tree is printed in. */
public interface Syntax {
  /** What a database has beyond the SQL that all have. */
  enum Feature {
    /** {@code LIMIT} in place of {@code FETCH FIRST}. */
    LIMIT,
    /** A {@code LATERAL (VALUES ...)} that reads the columns of the row before it. */
    LATERAL_VALUES,
    /** Decimals of any scales have a common type that holds them all. */
    UNBOUNDED_DECIMALS
  }

  /** The test for a pattern, which no standard covers. */
  Expr matches(Expr text, Regex pattern);

  /** How the database reads quotes and comments in the caller's SQL. */
  Lexicon lexicon();

  /** A function's spelling, as the text of an {@link Expr.Template#of}. */
  default String spelling(SqlFunction function) {
    return function.template();
  }

  /**
   * An equivalent of a node that this database cannot take as it is. Called for each node as it is
   * printed; the children of the result are adapted in turn.
   */
  default Expr adapt(Expr node) {
    return node;
  }

  default Set<Feature> features() {
    return Set.of();
  }

  /** A quoted name. */
  default String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
