package dev.assay.redshift;

import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.Set;

/**
 * Hides a key column from the planner. Redshift enforces no key, yet its planner trusts those that
 * are declared, and may answer "no duplicates" or "no orphans" without looking. An opaque key has
 * the same value, but only if a volatile function says so. The planner may assume nothing of such a
 * function, so for all it knows every key is NULL, and no constraint tells it the answer.
 */
final class OpaqueKey {
  private static final Expr ALWAYS = Expr.template("RANDOM() < 2");
  private static final Set<SqlFunction> MARKS =
      Set.of(SqlFunction.PADDED_KEY, SqlFunction.FLOATING_KEY);

  private OpaqueKey() {}

  /**
   * The key, hidden unless no declared key can say anything of it: hiding costs a redistribution.
   */
  static Expr of(Expr key) {
    if (key instanceof Expr.Call call && call.function() == SqlFunction.GROUP_KEY) {
      return of(call.arguments().get(0));
    }
    return isSafe(key) ? key : ALWAYS.then(key);
  }

  static boolean isSafe(Expr key) {
    if (key instanceof Expr.Call call) {
      return call.function() == SqlFunction.UNKEYED
          || call.function() == SqlFunction.MD5
          || (MARKS.contains(call.function()) && isSafe(call.arguments().get(0)));
    }
    return key instanceof Expr.Case choice && choice.condition().equals(ALWAYS);
  }
}
