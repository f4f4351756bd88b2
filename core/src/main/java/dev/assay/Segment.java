package dev.assay;

import dev.assay.util.Arguments;

/** A column by whose values, or days, a check's rows are grouped. NULL is a group too. */
public record Segment(String column, Segment.Grain grain) {
  /** What the rows of one group have in common. */
  public enum Grain {
    VALUE,
    DAY
  }

  /** Checks the name. */
  public Segment {
    Arguments.name(column, "column name");
  }

  @Override
  public String toString() {
    return grain == Grain.DAY ? "day of " + column : column;
  }
}
