package dev.assay.internal.run;

import dev.assay.catalog.CheckException;
import dev.assay.dialect.Snapshots;
import dev.assay.dialect.Watchdog;
import dev.assay.internal.plan.Unanswered;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/** Repeats a run's work until all that it read came from one sound snapshot. */
final class SnapshotRetry {
  private static final int MOST_STALE_SNAPSHOTS = 3;

  /** One pass finds every statement that always fails, so a second is usually the last. */
  private static final int MOST_PASSES = 10;

  /** Ends a pass early. An add-on's work can run inside another's, so each knows its own. */
  private final class Abandoned extends RuntimeException {
    private static final long serialVersionUID = 1;

    boolean isOf(SnapshotRetry retry) {
      return retry == SnapshotRetry.this;
    }
  }

  private final Transaction transaction;
  private final Tables tables;
  private final Watchdog watchdog;
  private final Failures failures;
  private final Snapshots.Verifier verifier;

  /** For each read of this pass: repeats it, and says whether the answer is the same. */
  private final List<BooleanSupplier> reads = new ArrayList<>();

  private boolean spansSnapshots;
  private int retries;

  SnapshotRetry(
      Transaction transaction,
      Tables tables,
      Watchdog watchdog,
      Failures failures,
      Snapshots.Verifier verifier) {
    this.verifier = verifier;
    this.transaction = transaction;
    this.tables = tables;
    this.watchdog = watchdog;
    this.failures = failures;
  }

  <T> T repeat(Supplier<T> work, Function<T, List<?>> verdicts) throws SQLException {
    for (int pass = 0, stale = 0; pass < MOST_PASSES + retries; pass++) {
      reads.clear();
      spansSnapshots = false;
      try {
        T result = work.get();
        boolean isStale = !reads.isEmpty() && transaction.snapshots().isStale(verifier);
        if (!isStale && !isConfirmed()) {
          // A table was replaced, or SQL reads the clock or RAND. Its verdicts can still be steady.
          List<?> first = verdicts.apply(result);
          result = work.get();
          isStale =
              transaction.snapshots().isStale(verifier)
                  || !(watchdog.isStopped() || first.equals(verdicts.apply(result)));
        }
        if (isStale) {
          leaveStaleSnapshot(++stale);
        } else if (!spansSnapshots || watchdog.isStopped()) {
          return result;
        }
      } catch (Abandoned abandoned) {
        if (!abandoned.isOf(this)) {
          throw abandoned;
        }
        tables.forget();
      }
    }
    throw new CheckException(
        "a new statement failed in each of "
            + MOST_PASSES
            + " snapshots, so none answered every check");
  }

  private boolean isConfirmed() {
    try {
      return reads.isEmpty()
          || !transaction.snapshots().doubtsRows()
          || reads.stream().allMatch(BooleanSupplier::getAsBoolean);
    } catch (Unanswered stoppedOrDropped) {
      return false;
    }
  }

  /** Ends the pass, whose snapshot is gone, to try the same statements in a new one. */
  void again() {
    retries++;
    throw new Abandoned();
  }

  void noteRead(BooleanSupplier answersTheSame) {
    reads.add(answersTheSame);
  }

  /**
   * Remembers a failure. If it cost the snapshot, the plan may rest on constraints that are gone.
   * With savepoints that happens once, so the pass ends here; without, it goes on to find the other
   * failures first.
   */
  void noteFailure(Object key, Unanswered failure, boolean sameSnapshot) {
    failures.remember(key, failure);
    if (!sameSnapshot && transaction.hasSavepoints() && !watchdog.isStopped()) {
      spansSnapshots = true;
      throw new Abandoned();
    }
    spansSnapshots |= !sameSnapshot && !reads.isEmpty();
  }

  private void leaveStaleSnapshot(int stale) throws SQLException {
    if (!transaction.isOwn() || stale == MOST_STALE_SNAPSHOTS) {
      throw new CheckException(
          "a table was truncated, replaced or altered after the transaction began, which hides its rows; run again in a new transaction");
    }
    transaction.restart();
    tables.forget();

    failures.forget();
  }
}
