package dev.assay.trino;

import dev.assay.regex.Flavor;
import dev.assay.regex.Regex;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.Lexicon;
import dev.assay.sql.SqlFunction;
import dev.assay.sql.Syntax;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where Trino's SQL differs from the standard form. */
final class TrinoSyntax implements Syntax {
  static final Syntax SYNTAX = new TrinoSyntax();

  private static final Lexicon LEXICON = Lexicon.of(Lexicon.Feature.FLAT_COMMENTS);

  /** Joni, the default engine. RE2/J reads the same, or rejects a pattern for its lookarounds. */
  private static final Flavor JONI =
      new Flavor("\\A", "\\z", "[\\s\\S]", "\\x%02X", 1_000, true, "", true);

  private static final int MOST_DIGITS = 38;

  /**
   * Trino's own percentile is an estimate. This one holds a group's values in memory, so it serves
   * only segments and days; the whole table's is found range by range.
   */
  private static final String PERCENTILE =
      """
      TRANSFORM(ARRAY[ARRAY_SORT(ARRAY_AGG({0}) FILTER (WHERE {0} IS NOT NULL))], assay_all -> \
      TRANSFORM(ARRAY[CAST({1} AS DOUBLE) * (CARDINALITY(assay_all) - 1)], assay_at -> \
      assay_all[CAST(FLOOR(assay_at) AS BIGINT) + 1] + (assay_at - FLOOR(assay_at)) * \
      (assay_all[CAST(CEIL(assay_at) AS BIGINT) + 1] - assay_all[CAST(FLOOR(assay_at) AS BIGINT) + 1]))[1])[1]""";

  private TrinoSyntax() {}

  /** A literal. The driver would send a statement with parameters in three requests. */
  static String text(String value) {
    return LEXICON.text(value);
  }

  @Override
  public Expr matches(Expr text, Regex pattern) {
    return SqlFunction.MATCHES_NATIVE.of(text, Expr.literal(pattern.write(JONI)));
  }

  @Override
  public Lexicon lexicon() {
    return LEXICON;
  }

  @Override
  public String spelling(SqlFunction function) {
    return TrinoFunctions.spelling(function);
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.LIMIT);
  }

  @Override
  public Expr adapt(Expr node) {
    if (node instanceof Expr.Aggregate aggregate && aggregate.function() != Aggregation.ROWS) {
      // Trino computes an argument on the rows that FILTER leaves out too, where it may fail.
      return aggregate(aggregate.withoutFilter());
    } else if (node instanceof Expr.Literal literal) {
      return literal(literal);
    } else if (node instanceof Expr.Compare compare && compare.comparison() == Comparison.EQUAL) {
      return JsonTypes.test(compare.left(), compare.right()).orElse(node);
    } else if (node instanceof Expr.Or or) {
      return withMergedLists(or);
    } else if (node instanceof Expr.Cast cast && cast.type().matches("TIME(STAMP)?( WITH .*)?")) {
      // Without a precision, these types round to milliseconds.
      return cast.value().cast(cast.type().replaceFirst("\\w+", "$0(6)"));
    }
    return node;
  }

  private static Expr aggregate(Expr.Aggregate aggregate) {
    return switch (aggregate.function()) {
      case PERCENTILE -> new Expr.Template(PERCENTILE, aggregate.arguments());
      case APPROXIMATE_COUNT_DISTINCT ->
          new Expr.Template("APPROX_DISTINCT({0})", aggregate.arguments());
      default -> aggregate;
    };
  }

  private static Expr literal(Expr.Literal literal) {
    if (literal.value() instanceof Instant instant) {
      // A timestamp literal has a zone if its text names one.
      String utc = Expr.literal(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)).sql(SYNTAX);
      return new Expr.Raw(utc.substring(0, utc.length() - 1) + " UTC'");
    } else if (literal.value() instanceof BigDecimal number) {
      BigDecimal plain = number.setScale(Math.max(0, number.scale()));
      if (Math.max(plain.precision(), plain.scale()) > MOST_DIGITS) {
        // No exact type holds it, or a value close enough for a double to confuse with it.
        return Expr.literal(number.doubleValue());
      } else if (plain.unscaledValue().bitLength() >= Long.SIZE) {
        return new Expr.Raw("DECIMAL '" + plain.toPlainString() + "'");
      }
    }
    return literal;
  }

  /** Trino takes a list of any length, but its stack overflows on some thousands of ORs. */
  private static Expr withMergedLists(Expr.Or or) {
    Map<Expr, List<Expr>> lists = new LinkedHashMap<>();
    List<Expr> conditions = new ArrayList<>();
    for (Expr condition : or.conditions()) {
      if (condition instanceof Expr.In in) {
        lists.computeIfAbsent(in.value(), value -> new ArrayList<>()).addAll(in.candidates());
      } else {
        conditions.add(condition);
      }
    }
    lists.forEach((value, candidates) -> conditions.add(new Expr.In(value, candidates)));
    return conditions.size() == 1 ? conditions.get(0) : new Expr.Or(conditions);
  }
}
