package dev.assay.redshift;

import dev.assay.regex.Flavor;
import dev.assay.regex.Regex;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.Lexicon;
import dev.assay.sql.SqlFunction;
import dev.assay.sql.Syntax;
import java.util.List;
import java.util.Set;

/** Where Redshift's SQL differs from the standard form. */
final class RedshiftSyntax implements Syntax {
  static final Syntax SYNTAX = new RedshiftSyntax();

  private static final Lexicon LEXICON = Lexicon.of(Lexicon.Feature.BACKSLASH_ESCAPES);

  private RedshiftSyntax() {}

  @Override
  public Expr matches(Expr text, Regex pattern) {
    Expr found =
        Expr.template(
            "REGEXP_INSTR({0}, {1}, 1, 1, 0, 'p') > 0",
            text, Expr.literal(pattern.write(Flavor.PCRE)));
    // REGEXP_INSTR gives 0 when the position is past the end, as 1 is in empty text.
    return pattern.matchesEmptyText()
        ? found.or(Expr.template("OCTET_LENGTH({0}) = 0", text))
        : found;
  }

  @Override
  public Lexicon lexicon() {
    return LEXICON;
  }

  @Override
  public String spelling(SqlFunction function) {
    return RedshiftFunctions.spelling(function);
  }

  @Override
  public Expr adapt(Expr node) {
    if (node instanceof Expr.Aggregate aggregate) {
      // Redshift has no FILTER.
      Expr.Aggregate plain = withoutDeclaredKey(aggregate).withoutFilter();
      return plain.function() == Aggregation.APPROXIMATE_COUNT_DISTINCT
          ? new Expr.Template("APPROXIMATE COUNT(DISTINCT {0})", plain.arguments())
          : plain;
    } else if (node instanceof Expr.Call call && call.function() == SqlFunction.GROUP_KEY) {
      return OpaqueKey.of(call);
    } else if (node instanceof Expr.In in && isExact(in.value())) {
      return TrailingBlanks.in(unmarked(in.value()), in.candidates());
    } else if (node instanceof Expr.Compare compare && isExactOnBothSides(compare)) {
      return TrailingBlanks.compare(
          unmarked(compare.left()), compare.comparison(), unmarked(compare.right()));
    } else if (node instanceof Expr.Window window) {
      return withoutDeclaredKey(window);
    } else if (node instanceof Expr.As item
        && item.value() instanceof Expr.Literal literal
        && literal.value() instanceof String) {
      // Bare text has the type "unknown", which the query around it could not group or compare.
      return SqlFunction.AS_TEXT.of(literal).as(item.label());
    }
    return node;
  }

  /** The planner may count the rows instead, if it is told that the column is unique. */
  private static Expr.Aggregate withoutDeclaredKey(Expr.Aggregate aggregate) {
    return aggregate.function() == Aggregation.COUNT_DISTINCT
            || aggregate.function() == Aggregation.APPROXIMATE_COUNT_DISTINCT
        ? new Expr.Aggregate(
            aggregate.function(),
            aggregate.arguments().stream().map(OpaqueKey::of).toList(),
            aggregate.filter())
        : aggregate;
  }

  /** The planner may take each partition for one row, if it is told that its key is unique. */
  private static Expr withoutDeclaredKey(Expr.Window window) {
    List<Expr> partition = window.partition().stream().map(OpaqueKey::of).toList();
    return new Expr.Window(window.function(), partition, window.order(), window.frame());
  }

  /** Any other right side may hold the mark out of sight, inside a window or an aggregate. */
  private static boolean isExactOnBothSides(Expr.Compare compare) {
    return isExact(compare.left())
        && (isExact(compare.right()) || compare.right() instanceof Expr.Literal);
  }

  private static boolean isExact(Expr text) {
    return text instanceof Expr.Call call
        && (call.function() == SqlFunction.EXACT_TEXT
            || call.function() == SqlFunction.CODE_POINTS);
  }

  private static Expr unmarked(Expr text) {
    return isExact(text) ? unmarked(((Expr.Call) text).arguments().get(0)) : text;
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.LIMIT);
  }
}
