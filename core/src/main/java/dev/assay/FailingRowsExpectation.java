package dev.assay;

/** One check that counts failing rows: of a row rule or a set rule. */
public sealed interface FailingRowsExpectation extends DataExpectation<Check.OfRows>
    permits Check.OfRows, RowExpectation, ColumnChain.OfSetRule {
  /** Passes as long as no more rows than this fail. */
  default Check.OfRows tolerating(Tolerance tolerance) {
    return check().withTolerance(tolerance);
  }

  /** Fails as a warning when more rows than this fail, though no more than it tolerates. */
  default Check.OfRows warningAbove(Tolerance threshold) {
    return check().withWarningThreshold(threshold);
  }
}
