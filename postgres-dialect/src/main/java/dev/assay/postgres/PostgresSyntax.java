package dev.assay.postgres;

import dev.assay.regex.Flavor;
import dev.assay.regex.Regex;
import dev.assay.sql.Expr;
import dev.assay.sql.Lexicon;
import dev.assay.sql.SqlFunction;
import dev.assay.sql.Syntax;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Set;

/** Where PostgreSQL's SQL differs from the standard form. */
final class PostgresSyntax implements Syntax {
  static final Syntax SYNTAX = new PostgresSyntax();

  private static final Lexicon LEXICON =
      Lexicon.of(Lexicon.Feature.ESCAPE_STRINGS, Lexicon.Feature.TAGGED_DOLLAR_QUOTES);

  /** The C collation is the fastest, and a nondeterministic one takes no pattern at all. */
  @Override
  public Expr matches(Expr text, Regex pattern) {
    return Expr.template("{0} COLLATE \"C\" ~ {1}", text, Expr.literal(pattern.write(Flavor.ARE)));
  }

  @Override
  public Lexicon lexicon() {
    return LEXICON;
  }

  @Override
  public String spelling(SqlFunction function) {
    return PostgresFunctions.spelling(function);
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.values());
  }

  /** JSON keeps the order of its keys and its white space, and money is printed by the locale. */
  @Override
  public Expr adapt(Expr node) {
    if (node instanceof Expr.Call call
        && call.function() == SqlFunction.NORMAL_TEXT
        && call.arguments().get(1) instanceof Expr.Literal type
        && type.value() instanceof String name
        && name.matches("(json|money)(\\[])?")) {
      return SqlFunction.AS_TEXT.of(
          call.arguments().get(0).cast(name.replace("json", "jsonb").replace("money", "numeric")));
    }
    return node;
  }

  /** A zone as the setting takes it, in which a bare offset counts westwards. */
  static String zone(ZoneId zone) {
    return zone.normalized() instanceof ZoneOffset offset
        ? "UTC" + ZoneOffset.ofTotalSeconds(-offset.getTotalSeconds()).getId().replace("Z", "")
        : zone.getId();
  }
}
