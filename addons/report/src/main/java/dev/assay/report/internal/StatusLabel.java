package dev.assay.report.internal;

import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Severity;
import dev.assay.Status;
import dev.assay.report.PastRun;
import java.util.Locale;

/** A result's status as reports print it, from the most urgent to the least. */
public enum StatusLabel {
  FAILED,
  ERROR,
  WARNING,
  SKIPPED,
  PASSED;

  public static StatusLabel of(ExpectationResult result) {
    return of(result.status(), result.severity());
  }

  public static StatusLabel of(PastRun.Result result) {
    return of(result.status(), result.severity());
  }

  /** The label whose colour a run with this outcome has. */
  public static StatusLabel of(Outcome outcome) {
    return switch (outcome) {
      case PASS -> PASSED;
      case WARN -> WARNING;
      case ERROR -> ERROR;
      case FAIL -> FAILED;
    };
  }

  private static StatusLabel of(Status status, Severity severity) {
    return switch (status) {
      case PASSED -> PASSED;
      case FAILED -> severity == Severity.BLOCKING ? FAILED : WARNING;
      case ERROR -> ERROR;
      case NOT_EVALUATED -> SKIPPED;
    };
  }

  public String lowerCase() {
    return name().toLowerCase(Locale.ROOT);
  }
}
