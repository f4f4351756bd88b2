package dev.assay.pipeline.internal.load;

import dev.assay.AssayException;
import dev.assay.pipeline.CommitUnknownException;
import dev.assay.pipeline.LoadResult;
import dev.assay.pipeline.internal.Words;
import dev.assay.pipeline.internal.db.Limits;
import dev.assay.pipeline.internal.db.Link;
import dev.assay.pipeline.internal.db.LockWait;
import dev.assay.pipeline.internal.db.Retries;
import dev.assay.pipeline.internal.record.Audit;
import dev.assay.pipeline.internal.record.Store;
import dev.assay.sql.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One try at a load, from finding the target to the commit. */
final class Attempt {
  /** Without a timeout, a load that never gets its lock must still end and say so. */
  private static final Duration LONGEST_LOCK_WAIT = Duration.ofMinutes(30);

  private final LoadSpec spec;
  private final Link link;
  private final Scratch scratch;
  private final Undoing undoing;
  private final Trail trail;
  private final Limits limits;

  /** What is known once the staged rows have been approved. */
  private record Ready(
      Target target, Auditor auditor, Optional<Quarantine> quarantine, Approved approved) {}

  Attempt(LoadSpec spec, Link link, Scratch scratch, Undoing undoing, Trail trail, Limits limits) {
    this.limits = limits;
    this.spec = spec;
    this.link = link;
    this.scratch = scratch;
    this.undoing = undoing;
    this.trail = trail;
  }

  /** Whether a conflict is met by starting again. A filler's rows may not come a second time. */
  boolean isRepeatable() {
    return link.transaction().isOwn() && spec.origin() instanceof Origin.Existing;
  }

  LoadResult run() throws SQLException {
    Ready ready = approve();
    // Where this commits, the lock precedes the next snapshot, and readers wait for no audit.
    undoing.checkpoint();
    while (true) {
      try {
        return isRepeatable() || !undoing.hasCheckpoint()
            ? publish(ready)
            : Retries.of(link, () -> publish(ready), undoing::rewind);
      } catch (BrokenWarnings.Found broken) {
        undoing.rewind();
      }
    }
  }

  private Ready approve() throws SQLException {
    trail.begin();
    boolean locksFirst =
        spec.readsTarget() && !link.transaction().isOwn() && !link.vendor().hasReadCommitted();
    if (locksFirst) {
      lockBeforeSnapshot();
    }
    Optional<Store> store = trail.openStore(link);
    Target target = Target.resolve(spec, link);
    Staging staging = new Staging(spec, link, target);
    Optional<Quarantine> quarantine =
        spec.quarantine.isPresent()
            ? Optional.of(Quarantine.open(spec, staging, link))
            : Optional.empty();
    if (spec.readsTarget()) {
      link.vendor().prepareLock(target.table().name(), link);
    }
    link.transaction().commit();

    Batch staged = staging.stage(scratch);
    trail.staged(staged.rows());
    if (spec.origin() instanceof Origin.Filled && !link.hasSavepoints()) {
      if (locksFirst && !link.vendor().holdsLock(target.table().name(), link)) {
        throw new Rejection(
            "the filler ended your transaction, as a COMMIT or TRUNCATE does, and the lock on the target with it");
      }
      noteFillersWrites();
    }
    Auditor auditor =
        new Auditor(spec, link, store, target, staging.original(), undoing, trail.audits(), limits);
    Approved approved = new Inspection(spec, link, target, scratch, auditor).approve(staged);
    return new Ready(target, auditor, quarantine, approved);
  }

  /** A merge that cannot see the rows of the publisher before it would add their keys again. */
  private void lockBeforeSnapshot() throws SQLException {
    if (!link.transaction().arrivedIdle()
        && link.keepsOneSnapshot()
        && !(spec.isLockedFirst
            && link.vendor().holdsLock(link.resolve(spec.target).name(), link))) {
      throw new Rejection(
          "your transaction's snapshot may hide what other publishers commit, so this load could"
              + " make duplicates; start the transaction with the load, or with LOCK "
              + spec.name()
              + " and say so with lockedFirst()");
    }
    link.vendor().lock(spec.target, link);
  }

  /** What a filler did to other tables must be committed with the rows, or not at all. */
  private void noteFillersWrites() throws SQLException {
    List<String> written =
        link.transaction().isOwn() ? link.vendor().writtenTables(link) : List.of();
    if (written.isEmpty()) {
      return;
    }
    undoing.beforeWriting();
    if (spec.readsTarget() && link.keepsOneSnapshot()) {
      throw new Rejection(
          "the filler wrote to %s, which would be committed before the rows are published;"
                  .formatted(Words.names(written))
              + " run this load on a Connection with auto-commit off");
    }
  }

  private LoadResult publish(Ready ready) throws SQLException {
    LoadResult result = undoing.hasCheckpoint() ? writeYielding(ready) : writeWaiting(ready);
    link.requireRunning();
    // Cancelling the commit would leave its outcome unknown.
    link.watchdog().disarm();
    try {
      undoing.keep();
      commit();
    } catch (SQLException rolledBack) {
      link.watchdog().arm();
      throw rolledBack;
    }
    undoing.tidy();
    return result;
  }

  /**
   * Releases the target whenever a statement has to wait, so that its writers do not queue for
   * long.
   */
  private LoadResult writeYielding(Ready ready) throws SQLException {
    TableName table = ready.target().table().name();
    Optional<String> rows =
        ready.approved().partition().filter(any -> spec.ofTarget.checks().isEmpty());
    LockWait.Try<LoadResult> writing =
        wait ->
            link.waitingAtMost(
                wait,
                () -> {
                  if (spec.readsTarget()) {
                    link.inZone(
                        spec.zone(),
                        () -> {
                          link.vendor().tryLock(table, rows, wait, link);
                          return table;
                        });
                  }
                  return write(ready);
                });
    return new LockWait(
            limits.timeout().orElse(LONGEST_LOCK_WAIT), spec.lockWait, Optional.of(table))
        .run(link, writing, undoing::rewind);
  }

  /** For a transaction that a failed try would end. */
  private LoadResult writeWaiting(Ready ready) throws SQLException {
    if (spec.readsTarget()) {
      link.vendor().lock(ready.target().table().name(), link);
    }
    return write(ready);
  }

  private LoadResult write(Ready ready) throws SQLException {
    Target target = ready.target();
    Approved approved = ready.approved();
    Target now = Target.resolve(spec, link);
    if (!now.table().columns().equals(target.table().columns())) {
      if (isRepeatable()) {
        throw Retries.conflict();
      }
      throw new AssayException("the target's columns were altered during the load; run it again");
    }
    Identities identities = new Identities(spec, link, now, approved.mapping());
    identities.requireMovable();
    undoing.beforeWriting();
    Publisher.Counts counts = new Publisher(spec, link, now, approved).publish();
    if (approved.bad().isPresent()) {
      ready
          .quarantine()
          .orElseThrow()
          .add(approved.bad().get(), trail.runId(), trail.startedAt(), spec.zone());
    }
    Optional<Audit> ofTarget = ready.auditor().requireTargetPasses(approved.mapping().rows());
    long quarantined = approved.bad().map(Batch::rows).orElse(0L);
    LoadResult result =
        new LoadResult(
            trail.runId(),
            approved.mapping().rows().rows() + quarantined + approved.superseded(),
            counts.inserted(),
            counts.updated(),
            counts.deleted(),
            quarantined,
            approved.superseded(),
            approved.audit().map(audit -> audit.withoutQueries().report()),
            ofTarget.map(Audit::report));
    trail.recordPublished(result, link);
    // Last, since no rollback moves a counter back.
    identities.advance();
    return result;
  }

  private void commit() throws SQLException {
    try {
      link.transaction().commit();
    } catch (SQLException failure) {
      // A conflict, a deferred constraint or a trigger is the server's own word that it rolled
      // back.
      if (link.vendor().isConflict(failure)
          || String.valueOf(failure.getSQLState()).matches("(22|23|25|27|42|P0)...")) {
        throw failure;
      }
      throw new CommitUnknownException(
          "load into %s may or may not have been published, for its commit was not confirmed: %s"
              .formatted(spec.name(), link.explain(failure)),
          trail.runId());
    }
  }
}
