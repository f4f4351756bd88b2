package dev.assay.report.internal;

import dev.assay.ExpectationResult;
import java.util.Optional;

/**
 * Limits the total length of the violation queries in one document. Each can list every column of a
 * wide table, so long ones are left out once the budget is used up.
 */
public final class QueryBudget {
  /** A query of up to this length takes about as much space as the rest of its result. */
  public static final int SHORT = 2_000;

  private static final int BUDGET = 2_000_000;
  private static final String LEFT_OUT =
      "-- Left out, as this report is full of long queries. The JSON report and violationsSql() have it.";

  private long used;

  /** The query for the failing rows, if there are any. */
  public Optional<String> of(ExpectationResult result) {
    return result.failingRows().orElse(0) > 0
        ? result.violationsSql().map(this::ifItFits)
        : Optional.empty();
  }

  private String ifItFits(String sql) {
    if (sql.length() <= SHORT) {
      return sql;
    } else if (used >= BUDGET) {
      return LEFT_OUT;
    }
    used += sql.length();
    return sql;
  }
}
