package dev.assay.redshift;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.util.Values;
import java.util.List;
import java.util.TreeMap;

/**
 * Compares text exactly. Redshift ignores trailing blanks when it compares text, VARCHAR included.
 * These forms count them, and keep a plain comparison of the column, by which Redshift skips blocks
 * and partitions.
 */
final class TrailingBlanks {
  private TrailingBlanks() {}

  /** Texts are the same if Redshift finds them equal and they end in as many blanks. */
  static Expr in(Expr text, List<Expr> candidates) {
    return Expr.anyOf(
        candidates.stream()
            .collect(groupingBy(TrailingBlanks::count, TreeMap::new, toList()))
            .entrySet()
            .stream()
            .map(group -> new Expr.In(text, group.getValue()).and(endsIn(text, group.getKey())))
            .toList());
  }

  static Expr compare(Expr left, Comparison comparison, Expr right) {
    Expr exact = terminated(left).is(comparison, terminated(right));
    if (!(right instanceof Expr.Literal literal && isOrdinary(literal.value().toString()))) {
      return exact;
    }
    // Blanks can only make a value that Redshift finds equal to the bound greater than it.
    return switch (comparison) {
      case LESS, AT_LEAST -> left.is(comparison, right);
      case AT_MOST, EQUAL -> left.is(comparison, right).and(exact);
      case GREATER -> left.is(Comparison.AT_LEAST, right).and(exact);
      case NOT_EQUAL -> exact;
    };
  }

  /** Spelt out, since the printer would hand the function itself back to be adapted. */
  private static Expr terminated(Expr text) {
    return Expr.template(RedshiftFunctions.spelling(SqlFunction.CODE_POINTS), text);
  }

  /** Whether a bound neither ends in a blank nor has a character that sorts before one. */
  private static boolean isOrdinary(String bound) {
    return !bound.endsWith(" ") && bound.chars().allMatch(character -> character >= ' ');
  }

  private static Expr endsIn(Expr text, int blanks) {
    String unpadded = "OCTET_LENGTH(RTRIM({0}))" + (blanks == 0 ? "" : " + " + blanks);
    return Expr.template("OCTET_LENGTH({0})", text)
        .is(Comparison.EQUAL, Expr.template(unpadded, text));
  }

  private static int count(Expr candidate) {
    String text = candidate instanceof Expr.Literal literal ? literal.value().toString() : "";
    return text.length() - Values.unpadded(text).length();
  }
}
