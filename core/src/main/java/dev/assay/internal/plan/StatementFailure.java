package dev.assay.internal.plan;

import dev.assay.Status;
import dev.assay.catalog.CheckException;
import dev.assay.dialect.Problem;

/** A statement failed or was not sent, and the run goes on. */
public final class StatementFailure extends CheckException {
  private static final long serialVersionUID = 1;

  private final Status status;
  private final boolean mayBeOneCheck;

  private StatementFailure(Status status, String message, boolean mayBeOneCheck) {
    super(message);
    this.status = status;
    this.mayBeOneCheck = mayBeOneCheck;
  }

  public static StatementFailure failed(Problem problem) {
    return new StatementFailure(
        Status.ERROR, problem.message(), problem.reach() == Problem.Reach.CHECK);
  }

  /** Any other refusal, such as one of hidden rows, may be about one check. */
  public static StatementFailure of(CheckException cause) {
    return cause instanceof StatementFailure same
        ? same
        : new StatementFailure(Status.ERROR, String.valueOf(cause.getMessage()), true);
  }

  public static StatementFailure notTried(String reason) {
    return new StatementFailure(Status.NOT_EVALUATED, reason, false);
  }

  /** Whether the statement's other checks are worth a try without the broken one. */
  public boolean mayBeOneCheck() {
    return mayBeOneCheck;
  }

  public Status status() {
    return status;
  }
}
