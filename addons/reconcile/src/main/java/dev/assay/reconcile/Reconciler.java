package dev.assay.reconcile;

import static java.util.Objects.requireNonNull;

import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.reconcile.internal.Narrowing;
import dev.assay.reconcile.internal.Run;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * Runs reconciliations. Each side is read in one snapshot, with the timeout, cancellation and other
 * promises of its {@link Validator}. Immutable and thread-safe.
 */
public final class Reconciler {
  private final Validator source;
  private final Optional<Validator> target;
  private final Narrowing narrowing;

  private Reconciler(Validator source, Optional<Validator> target, Narrowing narrowing) {
    this.source = requireNonNull(source, "validator is null");
    this.target = target;
    this.narrowing = narrowing;
  }

  /** Reads both sides from one database, on one connection and in one snapshot. */
  public static Reconciler on(Validator validator) {
    return new Reconciler(validator, Optional.empty(), Narrowing.DEFAULT);
  }

  /** Reads each side from its own database, and holds a connection to each until it is done. */
  public static Reconciler between(Validator source, Validator target) {
    return new Reconciler(
        source, Optional.of(requireNonNull(target, "validator is null")), Narrowing.DEFAULT);
  }

  /** Lets tests take every path with small tables. */
  Reconciler with(Narrowing other) {
    return new Reconciler(source, target, other);
  }

  /** Compares the two sides. A comparison that cannot be made is an error in the report. */
  public ValidationReport reconcile(Reconciliation reconciliation) {
    ZoneId sourceZone = reconciliation.source().zone();
    ZoneId targetZone = reconciliation.target().zone();
    if (reconciliation.checks().isEmpty()) {
      throw new IllegalArgumentException(
          reconciliation.name() + " has no checks; add some with expect()");
    }
    if (target.isEmpty() && !sourceZone.normalized().equals(targetZone.normalized())) {
      throw new IllegalArgumentException(
          "one connection reads in one zone; for sides in two zones use Reconciler.between()");
    }
    Run run =
        new Run(
            reconciliation.name(),
            reconciliation.source(),
            reconciliation.target(),
            reconciliation.columns(),
            reconciliation.checks(),
            narrowing);
    SuiteResult result;
    try {
      result =
          source.inspect(
              sourceZone,
              snapshot -> {
                Database first = Run.prepared(snapshot, target.isPresent());
                return target
                    .map(
                        other ->
                            other.inspect(
                                targetZone, second -> run.on(first, Run.prepared(second, true))))
                    .orElseGet(() -> run.on(first, first));
              });
    } catch (CheckException noSnapshot) {
      result = run.unanswered(noSnapshot);
    }
    return new ValidationReport(List.of(result));
  }
}
