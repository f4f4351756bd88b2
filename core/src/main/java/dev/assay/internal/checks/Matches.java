package dev.assay.internal.checks;

import dev.assay.regex.Regex;
import dev.assay.rule.Description;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import java.util.List;

/** A pattern is found in each value of the described column, or in none. */
public record Matches(Description describe, Regex pattern, boolean wanted) implements RowRule {
  /** A rule on the caller's own pattern. */
  public static Matches given(String kind, String column, String pattern, boolean wanted) {
    return new Matches(named(kind, column, pattern), Regex.parse(pattern, false), wanted);
  }

  /**
   * The first reading refuses a bad pattern in the caller's words; the second covers all letters.
   */
  public static Matches ignoringCase(String kind, String column, String pattern, boolean wanted) {
    String checked = Regex.parse(pattern, true).source();
    return new Matches(named(kind, column, pattern), Regex.parse("(?u)" + checked, true), wanted);
  }

  /** A rule that the whole of each value has a form. */
  public static Matches whole(Description description, String form) {
    return new Matches(description, Regex.parse("^(?:" + form + ")$", false), true);
  }

  /** A rule without arguments that a pattern is found in no value. */
  public static Matches never(String kind, String column, Regex pattern) {
    return new Matches(Descriptions.of(kind, List.of(column)), pattern, false);
  }

  private static Description named(String kind, String column, String pattern) {
    return Descriptions.of(kind, List.of(column), pattern);
  }

  @Override
  public Expr holds(Rows row) {
    Expr found = row.column(describe.columns().get(0)).matches(pattern);
    return wanted ? found : found.not();
  }
}
