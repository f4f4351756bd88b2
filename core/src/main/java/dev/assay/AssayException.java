package dev.assay;

import dev.assay.text.Passwords;
import java.sql.SQLException;

/** A run could not go on at all. The message never holds a cell value. */
public class AssayException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public AssayException(String message) {
    super(message);
  }

  /** Only for a cause that cannot quote data, such as a refused connection. */
  public AssayException(String message, Throwable cause) {
    super(message, cause);
  }

  /**
   * A connection failed before any row was read. The driver's words are kept, less any password.
   */
  public static AssayException ofConnecting(String doing, SQLException failure) {
    String message = doing + ": " + Passwords.masked(failure);
    return Passwords.mayBeIn(failure)
        ? new AssayException(message)
        : new AssayException(message, failure);
  }
}
