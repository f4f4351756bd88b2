package dev.assay.reconcile;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.Check;
import dev.assay.Expectation;
import dev.assay.Suite;
import dev.assay.reconcile.internal.ColumnChoice;
import dev.assay.reconcile.internal.ReconciliationSpec;
import dev.assay.reconcile.internal.TwoTableRule;
import dev.assay.util.Arguments;
import java.util.ArrayList;
import java.util.List;

/**
 * Two tables or queries, and what they must have in common. Immutable: each method returns a
 * changed copy.
 *
 * <pre>{@code
 * Reconciliation orders = Reconciliation.of(table("sales.orders"), table("warehouse.orders"))
 *     .ignoring("loaded_at")
 *     .expect(sameRowCount(), sameSum("total"), sameRowsBy("order_id"));
 *
 * Reconciler.between(Validator.on(postgres), Validator.on(redshift)).reconcile(orders).throwIfFailed();
 * }</pre>
 */
@CheckReturnValue
public final class Reconciliation {
  private final ReconciliationSpec spec;

  private Reconciliation(Suite source, Suite target, ColumnChoice columns, List<Check> checks) {
    this.spec = new ReconciliationSpec(source, target, columns, checks);
  }

  /**
   * Compares all columns of two sides, paired by name. Each side is a suite without checks, whose
   * scope, zone and sensitive columns apply.
   */
  public static Reconciliation of(Suite source, Suite target) {
    return new Reconciliation(side(source), side(target), ColumnChoice.ALL, List.of());
  }

  /** Compares only these columns of the source, and the key. */
  public Reconciliation comparing(String... columns) {
    Arguments.check(columns.length > 0, "name at least one column to compare");
    return with(spec.columns().only(List.of(columns)));
  }

  /** Leaves out these columns, which either side may have. */
  public Reconciliation ignoring(String... columns) {
    return with(spec.columns().without(List.of(columns)));
  }

  /** Pairs a column of the source with one that has another name in the target. */
  public Reconciliation pairing(String sourceColumn, String targetColumn) {
    return with(spec.columns().pairing(sourceColumn, targetColumn));
  }

  /** Adds checks from {@link Comparisons}. */
  public Reconciliation expect(Expectation... comparisons) {
    List<Check> all = new ArrayList<>(spec.checks());
    for (Expectation comparison : comparisons) {
      comparison.checks().forEach(check -> all.add(comparison(check)));
    }
    return new Reconciliation(spec.source(), spec.target(), spec.columns(), List.copyOf(all));
  }

  ReconciliationSpec spec() {
    return spec;
  }

  private Reconciliation with(ColumnChoice other) {
    return new Reconciliation(spec.source(), spec.target(), other, spec.checks());
  }

  private static Suite side(Suite suite) {
    Arguments.check(
        suite.checks().isEmpty(),
        suite.name() + " has checks, which a reconciliation does not run; pass withoutChecks()");
    return suite;
  }

  private static Check comparison(Check check) {
    Arguments.check(
        check.rule() instanceof TwoTableRule,
        check.name() + " checks one table; a reconciliation takes the checks of Comparisons");
    Arguments.check(
        check.conditions().isEmpty() && check.segments().isEmpty(),
        check.name() + " takes no condition or segment; narrow both sides with where()");
    return check;
  }

  @Override
  public String toString() {
    return spec.name() + spec.checks().stream().map(check -> "\n  " + check).collect(joining());
  }
}
