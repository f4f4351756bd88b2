package dev.assay.pipeline.internal;

import dev.assay.Check;
import dev.assay.Severity;
import dev.assay.Suite;
import dev.assay.addon.Unevaluated;
import dev.assay.history.store.Audit;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the warning checks that cannot run on the target, where a failed statement ends the
 * transaction. Each such failure costs publishing again, so it looks only once an audit has failed.
 */
final class BrokenWarningChecks {
  private final Map<Check, Check> replacements = new HashMap<>();
  private boolean isLooking;

  /** The transaction has ended, and another try at publishing will get further. */
  static final class Found extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  interface Measuring {
    Audit apply(Suite suite) throws SQLException;
  }

  Audit audit(Suite suite, Measuring measuring) throws SQLException {
    List<Check> warnings =
        suite.checks().stream().filter(check -> check.severity() == Severity.WARNING).toList();
    if (!isLooking) {
      try {
        return measuring.apply(suite);
      } catch (Rejection failure) {
        isLooking = true;
        throw warnings.isEmpty() ? failure : new Found();
      }
    }
    for (Check check : warnings) {
      if (!replacements.containsKey(check)) {
        tryAlone(check, suite, measuring);
      }
    }
    return measuring.apply(
        suite
            .withoutChecks()
            .expect(
                suite.checks().stream()
                    .map(check -> replacements.getOrDefault(check, check))
                    .toList()));
  }

  private void tryAlone(Check check, Suite suite, Measuring measuring) throws SQLException {
    try {
      Audit unused = measuring.apply(suite.withoutChecks().expect(check));
      replacements.put(check, check);
    } catch (Rejection failure) {
      replacements.put(
          check,
          check.withRule(
              new Unevaluated(
                  check.rule().describe(), String.valueOf(failure.getMessage()), true)));
      throw new Found();
    }
  }
}
