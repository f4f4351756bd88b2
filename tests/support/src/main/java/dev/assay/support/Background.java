package dev.assay.support;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Work on a thread of its own, which a test can interrupt or wait for. */
public final class Background<T> {
  private final FutureTask<T> task;
  private final Thread thread;

  private Background(Callable<T> work) {
    task = new FutureTask<>(work);
    thread = new Thread(task, "test-background");
    thread.setDaemon(true);
    thread.start();
  }

  public static <T> Background<T> start(Callable<T> work) {
    return new Background<>(work);
  }

  public void interrupt() {
    thread.interrupt();
  }

  /** Its result, or what it threw. The limit only keeps a hang from stopping the build. */
  public T result() throws Exception {
    try {
      return task.get(1, TimeUnit.MINUTES);
    } catch (ExecutionException failure) {
      throw failure.getCause() instanceof Exception cause ? cause : failure;
    }
  }
}
