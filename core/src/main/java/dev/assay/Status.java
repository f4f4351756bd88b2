package dev.assay;

/** Whether one check passed, failed or did not run. */
public enum Status {
  PASSED,
  /** The data is wrong. */
  FAILED,
  /** The check could not run. */
  ERROR,
  /** The check was not tried: cancelled, over budget, turned off or another engine's. */
  NOT_EVALUATED
}
