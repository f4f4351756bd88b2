package dev.assay.reconcile.internal;

/** A comparison of one aggregate of each side. All of them share one statement a side. */
public sealed interface Total extends TwoTableRule
    permits SameRowCount, SameSum, SameDistinctCount, SameChecksum {
  /** The two aggregates, and what to make of them. */
  Tally tally(Sides sides);
}
