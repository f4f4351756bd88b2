package dev.assay.testkit.internal.damage;

/** The ways in which a load goes wrong, and the columns that each is tried on. */
public enum Damage {

  /** A row arrives twice. */
  DOUBLED_ROW("doubled row"),
  /** Nothing arrives for a year. For tables that have a date or timestamp. */
  STALE("stale table"),
  /** A value is lost. For columns that are not declared {@code NOT NULL}. */
  NULL("NULL"),
  /** A text is empty. */
  EMPTY_TEXT("empty text"),
  /** A new value that looks like the others. For text with at most 50 values, which repeat. */
  UNKNOWN_CODE("unknown code"),
  /** A key that no parent has. For referencing columns, and repeating ones named like an id. */
  ORPHAN("orphan"),
  /** A number over 100 times the largest, or the largest of its type; a time in 1900. */
  OUTLIER("outlier"),
  /** Minus one, among numbers that are never negative. */
  NEGATIVE("negative number"),
  /** A time a century ahead of the clock. */
  FUTURE("future time");

  private final String label;

  Damage(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }
}
