package dev.assay.reconcile.internal;

import dev.assay.Check;
import dev.assay.Suite;
import java.util.List;

/** What a {@code Reconciliation} was told, as plain data. */
public record ReconciliationSpec(
    Suite source, Suite target, ColumnChoice columns, List<Check> checks) {
  /** The name that reports show. */
  public String name() {
    return source.name() + " against " + target.name();
  }
}
