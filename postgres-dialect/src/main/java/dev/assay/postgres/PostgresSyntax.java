package dev.assay.postgres;

import dev.assay.regex.Flavor;
import dev.assay.regex.Regex;
import dev.assay.sql.Expr;
import dev.assay.sql.Lexicon;
import dev.assay.sql.Lexicon.Feature;
import dev.assay.sql.SqlFunction;
import dev.assay.sql.Syntax;

/** Where PostgreSQL's SQL differs from the standard form. */
final class PostgresSyntax implements Syntax {
  private static final Lexicon LEXICON =
      Lexicon.of(Feature.ESCAPE_STRINGS, Feature.TAGGED_DOLLAR_QUOTES);

  /** The C collation is the fastest, and a nondeterministic one takes no pattern at all. */
  @Override
  public Expr matches(Expr text, Regex pattern) {
    return Expr.template(
        "{0} COLLATE \"C\" ~ {1}", text, Expr.literal(pattern.write(Flavor.POSTGRES)));
  }

  @Override
  public Lexicon lexicon() {
    return LEXICON;
  }

  @Override
  public String spelling(SqlFunction function) {
    return PostgresFunctions.spelling(function);
  }
}
