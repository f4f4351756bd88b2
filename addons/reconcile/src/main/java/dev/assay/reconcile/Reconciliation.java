package dev.assay.reconcile;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.Check;
import dev.assay.Expectation;
import dev.assay.Suite;
import dev.assay.reconcile.internal.ColumnChoice;
import dev.assay.reconcile.internal.TwoTableRule;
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
  private final Suite source;
  private final Suite target;
  private final ColumnChoice columns;
  private final List<Check> checks;

  private Reconciliation(Suite source, Suite target, ColumnChoice columns, List<Check> checks) {
    this.source = source;
    this.target = target;
    this.columns = columns;
    this.checks = checks;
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
    if (columns.length == 0) {
      throw new IllegalArgumentException("name at least one column to compare");
    }
    return with(this.columns.only(List.of(columns)));
  }

  /** Leaves out these columns, which either side may have. */
  public Reconciliation ignoring(String... columns) {
    return with(this.columns.without(List.of(columns)));
  }

  /** Pairs a column of the source with one that has another name in the target. */
  public Reconciliation pairing(String sourceColumn, String targetColumn) {
    return with(columns.pairing(sourceColumn, targetColumn));
  }

  /** Adds checks from {@link Comparisons}. */
  public Reconciliation expect(Expectation... comparisons) {
    List<Check> all = new ArrayList<>(checks);
    for (Expectation comparison : comparisons) {
      comparison.checks().forEach(check -> all.add(comparison(check)));
    }
    return new Reconciliation(source, target, columns, List.copyOf(all));
  }

  /** The name that reports show, made of the names of both sides. */
  String name() {
    return source.name() + " against " + target.name();
  }

  Suite source() {
    return source;
  }

  Suite target() {
    return target;
  }

  List<Check> checks() {
    return checks;
  }

  ColumnChoice columns() {
    return columns;
  }

  private Reconciliation with(ColumnChoice other) {
    return new Reconciliation(source, target, other, checks);
  }

  private static Suite side(Suite suite) {
    if (!suite.checks().isEmpty()) {
      throw new IllegalArgumentException(
          suite.name() + " has checks, which a reconciliation does not run; pass withoutChecks()");
    }
    return suite;
  }

  private static Check comparison(Check check) {
    if (!(check.rule() instanceof TwoTableRule)) {
      throw new IllegalArgumentException(
          check.name() + " checks one table; a reconciliation takes the checks of Comparisons");
    }
    if (!check.conditions().isEmpty() || !check.segments().isEmpty()) {
      throw new IllegalArgumentException(
          check.name() + " takes no condition or segment; narrow both sides with where()");
    }
    return check;
  }

  @Override
  public String toString() {
    return name() + checks.stream().map(check -> "\n  " + check).collect(joining());
  }
}
