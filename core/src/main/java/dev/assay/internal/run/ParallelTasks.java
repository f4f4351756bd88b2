package dev.assay.internal.run;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Runs tasks on a few threads, and returns once all of those have ended. */
public final class ParallelTasks {
  private ParallelTasks() {}

  /**
   * The results in order. An interrupt reaches every task, which then ends with what it has. A few
   * failed logins can lock a user out, so the other tasks wait until the first has connected, and
   * none starts after one has thrown.
   *
   * @param task is given what to call once it has connected
   */
  public static <T, R> List<R> map(List<T> inputs, int threads, BiFunction<T, Runnable, R> task) {
    if (threads == 1 || inputs.size() <= 1) {
      return inputs.stream().map(input -> task.apply(input, () -> {})).toList();
    }
    List<CompletableFuture<R>> results =
        inputs.stream().map(input -> new CompletableFuture<R>()).toList();
    CompletableFuture<Boolean> connected = new CompletableFuture<>();
    AtomicInteger next = new AtomicInteger();
    Runnable work =
        () -> {
          for (int i = next.getAndIncrement();
              i < inputs.size() && (i == 0 || connected.join());
              i = next.getAndIncrement()) {
            T input = inputs.get(i);
            if (results
                .get(i)
                .completeAsync(
                    () -> task.apply(input, () -> connected.complete(true)), Runnable::run)
                .isCompletedExceptionally()) {
              next.set(inputs.size());
              connected.complete(false);
            }
          }
        };
    List<Thread> workers =
        Stream.generate(() -> new Thread(work, "assay-worker"))
            .limit(Math.min(threads, inputs.size()))
            .toList();
    workers.forEach(Thread::start);
    await(workers);
    try {
      // The first task that threw comes before any that was not started.
      return results.stream().map(CompletableFuture::join).toList();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    }
  }

  /** Waits for the threads to end, and passes an interrupt on to them. */
  static void await(List<Thread> workers) {
    boolean interrupted = false;
    for (Thread worker : workers) {
      while (worker.isAlive()) {
        try {
          worker.join();
        } catch (InterruptedException interrupt) {
          interrupted = true;
          workers.forEach(Thread::interrupt);
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
