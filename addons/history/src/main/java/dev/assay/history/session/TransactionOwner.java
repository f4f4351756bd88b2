package dev.assay.history.session;

/** Who, besides its borrower, holds a connection that has auto-commit off. */
enum TransactionOwner {
  /** Its transaction is committed by the borrower, or not at all. */
  NONE,
  /** Someone who will commit or roll back. */
  CALLER,
  UNKNOWN
}
