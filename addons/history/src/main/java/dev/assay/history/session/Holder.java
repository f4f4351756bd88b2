package dev.assay.history.session;

/** Who, besides its borrower, holds a connection that has auto-commit off. */
enum Holder {
  /** Its transaction is committed by the borrower, or not at all. */
  NOBODY,
  /** Someone who will commit or roll back. */
  OWNER,
  UNKNOWN
}
