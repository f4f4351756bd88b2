package dev.assay.rule;

/**
 * A rule that something other than a {@code Validator} evaluates, such as a reconciliation. A
 * validator reports its reason, and sends no SQL for it.
 */
public non-sealed interface ExternalRule extends Rule {
  /** Why a validator has no answer. */
  String reason();

  /** Whether a validator reports {@code ERROR}, or else {@code NOT_EVALUATED}. */
  default boolean isError() {
    return true;
  }

  /** Whether it counts failing rows, and so takes a tolerance. */
  default boolean countsRows() {
    return false;
  }
}
