package dev.assay.reconcile.internal;

import dev.assay.catalog.CheckException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the source gave, and what the target gave. */
record Both<T>(T source, T target) {
  /**
   * Reads the target on another thread, and returns or throws only once both have ended, so that no
   * connection is handed back while it is in use.
   */
  static <T> Both<T> atOnce(Supplier<T> source, Supplier<T> target) {
    Thread caller = Thread.currentThread();
    CompletableFuture<T> second =
        CompletableFuture.supplyAsync(
            target,
            task ->
                new Thread(
                        () -> {
                          task.run();
                          LockSupport.unpark(caller);
                        },
                        "assay-target")
                    .start());
    CompletableFuture<T> first = CompletableFuture.supplyAsync(source, Runnable::run);
    // Both sides' watchdogs look at this thread's interrupt flag, which join() would clear.
    while (!second.isDone()) {
      LockSupport.park();
    }
    List<Throwable> failures = Stream.of(first, second).flatMap(Both::failure).toList();
    if (failures.isEmpty()) {
      return new Both<>(first.join(), second.join());
    }
    // Any other kind ends the whole pass, as when a side has lost its snapshot.
    Throwable worst =
        failures.stream()
            .filter(failure -> !(failure instanceof CheckException))
            .findFirst()
            .orElse(failures.get(0));
    if (worst instanceof Error error) {
      throw error;
    }
    throw (RuntimeException) worst;
  }

  private static Stream<Throwable> failure(CompletableFuture<?> done) {
    return done.handle((value, wrapped) -> Stream.ofNullable(wrapped).map(Throwable::getCause))
        .join();
  }
}
