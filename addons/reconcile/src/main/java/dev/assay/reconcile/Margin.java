package dev.assay.reconcile;

import dev.assay.reconcile.internal.ColumnMargin;
import java.util.List;

/**
 * How far apart a column's values may be in {@link Comparisons#sameRowsBy(List, Margin...)}. Made
 * by {@link Comparisons#margin} and {@link Comparisons#relativeMargin}.
 */
public final class Margin {
  private final ColumnMargin spec;

  Margin(ColumnMargin spec) {
    this.spec = spec;
  }

  ColumnMargin spec() {
    return spec;
  }

  @Override
  public String toString() {
    return spec.describe().text();
  }
}
