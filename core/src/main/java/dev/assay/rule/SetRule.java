package dev.assay.rule;

/** A rule that needs other rows to tell whether one is bad. */
public non-sealed interface SetRule extends Rule {
  /** Says which rows break it, usually through a method of the argument. */
  BadRows badRows(Rows rows);
}
