package dev.assay.internal.run;

import dev.assay.dialect.SharedSnapshot;
import dev.assay.internal.plan.Batch;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.BiFunction;

/**
 * The further connections of one pass over a suite, if it may have any. The run's own connection
 * works from the cheapest batch up, and these from the costliest down.
 */
final class Followers implements AutoCloseable {
  private final IdentityHashMap<Batch, SharedBatch> shared = new IdentityHashMap<>();
  private final List<Follower> followers = new ArrayList<>();

  /** Offers all batches but the first, with which the run's own connection is about to start. */
  void start(
      Session session,
      List<Batch> batches,
      BiFunction<Batch, SharedSnapshot, Optional<SharedBatch>> sharing) {
    RunOptions options = session.options();
    // A budget and an early stop decide on each statement by those before it.
    if (options.connectionsPerSuite == 1
        || batches.size() < 2
        || options.budget.isPresent()
        || options.stopsAtFirstFailure
        || !(session.source() instanceof ConnectionSource.Borrowed borrowed)) {
      return;
    }
    Optional<SharedSnapshot> snapshot = session.share();
    if (snapshot.isEmpty()) {
      return;
    }
    List<SharedBatch> offered = new ArrayList<>();
    for (Batch batch : batches.subList(1, batches.size())) {
      sharing
          .apply(batch, snapshot.get())
          .ifPresent(
              offer -> {
                shared.put(batch, offer);
                offered.add(0, offer);
              });
    }
    while (followers.size() < Math.min(options.connectionsPerSuite - 1, offered.size())) {
      Follower follower = new Follower(session, borrowed.dataSource(), snapshot.get(), offered);
      followers.add(follower);
      follower.start();
    }
  }

  /** Keeps a batch for the run's own connection, unless a follower has it already. */
  boolean keep(Batch batch) {
    SharedBatch offer = shared.get(batch);
    return offer == null || offer.claim();
  }

  /** Waits for a batch that a follower has. Empty if the follower gave it back. */
  Optional<ResultCollector> await(Batch batch) {
    try {
      return Objects.requireNonNull(shared.get(batch)).answer().get();
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } catch (ExecutionException failure) {
      throw new IllegalStateException(failure);
    }
  }

  @Override
  public void close() {
    followers.forEach(Follower::stop);
    followers.forEach(Follower::awaitIfJoined);
  }
}
