package dev.assay.history.session;

import dev.assay.AssayException;

/** Work timed out, was cancelled, or gave up waiting for a lock. */
public final class StoppedException extends AssayException {
  private static final long serialVersionUID = 1;

  public StoppedException(String message) {
    super(message);
  }
}
