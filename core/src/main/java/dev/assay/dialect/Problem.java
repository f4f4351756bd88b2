package dev.assay.dialect;

import java.sql.SQLException;
import java.util.Objects;

/**
 * Why a statement failed, in words that are safe to log.
 *
 * @param message never holds a cell value
 */
public record Problem(Problem.Reach reach, String message) {
  /** The message of a failure of {@link Reach#CONNECTION}. */
  public static final String DISCONNECTED = "the connection to the database was lost";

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

  /** A problem whose message ends in the failure's SQLSTATE. */
  public static Problem of(Reach reach, String cause, SQLException failure) {
    return new Problem(
        reach,
        cause + " (SQLSTATE " + Objects.requireNonNullElse(failure.getSQLState(), "unknown") + ")");
  }

  /** A failure that Assay or a dialect raises itself, and that needs no explaining. */
  public static final class Failure extends SQLException {
    private static final long serialVersionUID = 1;

    private final Reach reach;

    /** The message must hold no cell value. */
    public Failure(Reach reach, String message) {
      super(message);
      this.reach = reach;
    }

    public Problem problem() {
      return new Problem(reach, String.valueOf(getMessage()));
    }
  }
}
