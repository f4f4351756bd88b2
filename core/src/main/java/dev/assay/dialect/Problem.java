package dev.assay.dialect;

import java.sql.SQLException;

/**
 * Why a statement failed, in words that are safe to log.
 *
 * @param message never holds a cell value
 */
public record Problem(Problem.Reach reach, String message) {
  /** How the message of a failure of {@link Reach#LOCK} starts. */
  public static final String LOCK_TIMEOUT = "timed out waiting for a lock";

  /** How the message of a failure of {@link Reach#CONFLICT} starts. */
  public static final String CONFLICT =
      "the statement conflicted with another transaction; run it again";

  /** How much a failure spoils. */
  public enum Reach {
    /** Perhaps only one check of the statement; the others are worth another try without it. */
    CHECK,
    /** The whole statement, as a timeout does. */
    STATEMENT,
    /** The statement gave up waiting for a lock, and may get it later. */
    LOCK,
    /** The transaction lost to another, as in a deadlock, and may succeed if it starts again. */
    CONFLICT,
    /** The connection is gone. */
    CONNECTION
  }

  /** Explains the failure of a statement without repeating any data that the driver quoted. */
  public static Problem of(SQLException failure, String sql, Dialect dialect) {
    return dialect.explain(failure).orElseGet(() -> SqlStates.explain(failure, sql));
  }
}
