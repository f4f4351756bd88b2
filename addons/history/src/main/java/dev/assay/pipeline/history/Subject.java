package dev.assay.pipeline.history;

/** Which rows a recorded check looked at. */
public enum Subject {
  /** The table itself: in a plain validation, or as a load would leave it. */
  TABLE,
  /** The rows that were staged for the table. */
  STAGED
}
