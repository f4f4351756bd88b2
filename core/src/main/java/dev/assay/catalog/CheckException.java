package dev.assay.catalog;

/**
 * A check cannot run, as when its column is missing or has the wrong type. In a run it becomes an
 * {@code ERROR} result with this message, which must not hold a cell value.
 */
public class CheckException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CheckException(String message) {
    super(message);
  }
}
