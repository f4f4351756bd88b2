package dev.assay.trino;

import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.Map;
import java.util.Optional;

/** The type of a JSON value. Trino has no function for it, but prints JSON without white space. */
final class JsonTypes {
  private static final String FIRST = "SUBSTR(JSON_FORMAT(CAST({0} AS JSON)), 1, 1)";

  static final String SPELLING =
      "CASE TRANSLATE("
          + FIRST
          + ", '-123456789f', '0000000000t') WHEN '{' THEN 'object' WHEN '[' THEN 'array'"
          + " WHEN '\"' THEN 'string' WHEN '0' THEN 'number' WHEN 't' THEN 'boolean' WHEN 'n' THEN 'null' END";

  private static final Expr NULL = Expr.literal("null");

  /** Trino 483 fails on a BETWEEN in a lambda, so the digits are listed. */
  private static final Map<Expr, String> TESTS =
      Map.of(
          Expr.literal("object"), " = '{'",
          Expr.literal("array"), " = '['",
          Expr.literal("string"), " = '\"'",
          Expr.literal("number"), " IN ('-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9')",
          Expr.literal("boolean"), " IN ('t', 'f')");

  private JsonTypes() {}

  /**
   * A shorter form of a test for one type, if this equality is such a test. A nested check has
   * dozens, and Trino analyzes those in a lambda many times over.
   */
  static Optional<Expr> test(Expr left, Expr right) {
    if (!(left instanceof Expr.Call call)) {
      return Optional.empty();
    } else if (call.function() == SqlFunction.JSON_TYPE) {
      return Optional.ofNullable(TESTS.get(right))
          .map(test -> new Expr.Template(FIRST + test, call.arguments()));
    } else if (call.function() == SqlFunction.COALESCE
        && call.arguments().get(0) instanceof Expr.Call type
        && type.function() == SqlFunction.JSON_TYPE
        && call.arguments().get(1).equals(NULL)
        && right.equals(NULL)) {
      return Optional.of(new Expr.Template("COALESCE(" + FIRST + ", 'n') = 'n'", type.arguments()));
    }
    return Optional.empty();
  }
}
