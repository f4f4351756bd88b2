package dev.assay.reconcile;

import static java.util.Objects.requireNonNull;

import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.reconcile.internal.ReconciliationRun;
import dev.assay.reconcile.internal.ReconciliationSpec;
import dev.assay.reconcile.internal.SplitLimits;
import dev.assay.util.Arguments;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * Runs reconciliations. Each side is read in one snapshot, with the timeout, cancellation and other
 * guarantees of its {@link Validator}. Immutable and thread-safe.
 */
public final class Reconciler {
  private final Validator source;
  private final Optional<Validator> target;
  private final SplitLimits limits;

  private Reconciler(Validator source, Optional<Validator> target, SplitLimits limits) {
    this.source = requireNonNull(source, "validator is null");
    this.target = target;
    this.limits = limits;
  }

  /** Reads both sides from one database, on one connection and in one snapshot. */
  public static Reconciler on(Validator validator) {
    return new Reconciler(validator, Optional.empty(), SplitLimits.DEFAULT);
  }

  /** Reads each side from its own database, and holds a connection to each until it is done. */
  public static Reconciler between(Validator source, Validator target) {
    return new Reconciler(
        source, Optional.of(requireNonNull(target, "validator is null")), SplitLimits.DEFAULT);
  }

  /** Lets tests take every path with small tables. */
  Reconciler with(SplitLimits other) {
    return new Reconciler(source, target, other);
  }

  /** Compares the two sides. A comparison that cannot be made is an error in the report. */
  public ValidationReport reconcile(Reconciliation reconciliation) {
    ReconciliationSpec spec = reconciliation.spec();
    ZoneId sourceZone = spec.source().zone();
    Arguments.check(
        !spec.checks().isEmpty(), spec.name() + " has no checks; add some with expect()");
    Arguments.check(
        target.isPresent() || sourceZone.normalized().equals(spec.target().zone().normalized()),
        "one connection reads in one zone; for sides in two zones use Reconciler.between()");
    return new ValidationReport(List.of(new ReconciliationRun(spec, limits).run(source, target)));
  }
}
