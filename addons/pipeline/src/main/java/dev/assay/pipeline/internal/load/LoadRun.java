package dev.assay.pipeline.internal.load;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.AssayException;
import dev.assay.catalog.CheckException;
import dev.assay.pipeline.CommitUnknownException;
import dev.assay.pipeline.LoadRejectedException;
import dev.assay.pipeline.LoadResult;
import dev.assay.pipeline.history.LoadRecord;
import dev.assay.pipeline.internal.Interrupts;
import dev.assay.pipeline.internal.Words;
import dev.assay.pipeline.internal.db.Limits;
import dev.assay.pipeline.internal.db.Link;
import dev.assay.pipeline.internal.db.Retries;
import dev.assay.pipeline.internal.db.TransactionLost;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A load from start to end: its attempts, and what follows success or failure. */
public final class LoadRun {
  private static final Logger LOG = LoggerFactory.getLogger("dev.assay.pipeline");

  private final LoadSpec spec;
  private final Link link;
  private final Trail trail;
  private final Undoing undoing;
  private final Attempt attempt;

  /** What went wrong while another failure was being recorded. */
  private final List<Exception> aside = new ArrayList<>();

  private LoadRun(LoadSpec spec, Limits limits, Link link, Trail trail) {
    this.spec = spec;
    this.link = link;
    this.trail = trail;
    Scratch scratch = new Scratch(link, trail.runId());
    this.undoing = new Undoing(link, scratch, trail.runId());
    this.attempt = new Attempt(spec, link, scratch, undoing, trail, limits);
  }

  /**
   * Runs the load on a connection that it opens and closes, and tells the listeners how it ended.
   */
  public static LoadResult run(LoadSpec spec, Limits limits, Supplier<Link> connecting) {
    Trail trail = new Trail(spec, limits);
    try (Link link = connect(connecting, trail)) {
      Words.require(
          link.transaction().isOwn() || !(spec.analyzes || spec.vacuums),
          "thenAnalyze() and thenVacuum() follow the commit, which is yours in your own transaction");
      LoadRun run = new LoadRun(spec, limits, link, trail);
      LoadResult result = run.publishOrUndo();
      LOG.info("{}: {}", spec.name(), result);
      trail.mergeViolations(link);
      run.maintain();
      return result;
    } finally {
      trail.announce();
    }
  }

  private static Link connect(Supplier<Link> connecting, Trail trail) {
    try {
      return connecting.get();
    } catch (AssayException unreachable) {
      trail.failedUnrecorded(String.valueOf(unreachable.getMessage()));
      throw unreachable;
    }
  }

  private LoadResult publishOrUndo() {
    try {
      undoing.mark();
      link.watchdog().arm();
      return attempt.isRepeatable()
          ? Retries.of(link, attempt::run, undoing::restart)
          : attempt.run();
    } catch (CommitUnknownException unknown) {
      undoing.tidy();
      trail.failedUnrecorded(
          "its commit was not confirmed, so it may or may not have been published");
      throw unknown;
    } catch (SQLException | RuntimeException failure) {
      // Whatever a stopped statement made the checks or the filler say, the stop is the cause.
      Optional<String> stopped = link.stopReason();
      throw stopped.isPresent() ? failed(stopped.get(), null) : abandoned(failure);
    } catch (Error fatal) {
      abandon(LoadRecord.Ending.FAILED, "it threw " + fatal.getClass().getName(), false);
      throw fatal;
    }
  }

  /** Undoes and records the load, and gives the exception for the caller. */
  private RuntimeException abandoned(Exception failure) {
    String why = String.valueOf(failure.getMessage());
    if (failure instanceof Rejection rejection) {
      String message =
          abandon(LoadRecord.Ending.REJECTED, why, !rejection.followsFailedStatement());
      return noting(new LoadRejectedException(message, trail.runId(), trail.report(rejection)));
    } else if (failure instanceof SQLException ofDriver) {
      return failed(link.explain(ofDriver), null);
    } else if (failure instanceof CheckException || failure instanceof AssayException) {
      return failed(why, failure.getCause());
    }
    // Its message can quote a row.
    abandon(LoadRecord.Ending.FAILED, "it threw " + failure.getClass().getName(), false);
    return (RuntimeException) failure;
  }

  private RuntimeException failed(String why, @Nullable Throwable cause) {
    String message = abandon(LoadRecord.Ending.FAILED, why, false);
    return noting(cause == null ? new AssayException(message) : new AssayException(message, cause));
  }

  @CanIgnoreReturnValue
  private String abandon(LoadRecord.Ending ending, String why, boolean canRead) {
    boolean wasStopped = link.stopReason().isPresent();
    Interrupts.deferring(
        () ->
            trail.abandon(
                link, new Trail.Failure(ending, why, wasStopped, canRead), undoing, aside::add));
    aside.forEach(failure -> LOG.warn("{}: {}", spec.name(), failure.getMessage()));
    return "load into %s %s: %s%s"
        .formatted(
            spec.name(),
            ending == LoadRecord.Ending.REJECTED ? "rejected" : "failed",
            why,
            undoing.lostTransaction() && !link.transaction().isOwn() ? TransactionLost.NOTICE : "");
  }

  private RuntimeException noting(RuntimeException failure) {
    aside.forEach(failure::addSuppressed);
    return failure;
  }

  /** The rows are published, so a failure here must not read as the load's. */
  private void maintain() {
    if (!spec.analyzes && !spec.vacuums) {
      return;
    }
    link.watchdog().arm();
    try {
      String table = link.name(link.resolve(spec.target).name());
      Optional<String> vacuum = link.vendor().vacuum(table).filter(sql -> spec.vacuums);
      // VACUUM cannot run inside a transaction.
      link.transaction()
          .outside(
              () -> {
                if (vacuum.isPresent()) {
                  link.execute(vacuum.get());
                }
                return spec.analyzes ? link.execute(link.vendor().analyze(table)) : 0;
              });
    } catch (SQLException failure) {
      LOG.warn("{}: published, but not tidied: {}", spec.name(), link.explain(failure));
    } catch (CheckException gone) {
      LOG.warn("{}: published, but not tidied: {}", spec.name(), gone.getMessage());
    }
  }
}
