package dev.assay.studio.internal.http;

import dev.assay.Cancellation;
import dev.assay.Progress;
import dev.assay.Validator;

/** The work for one request, which reports its progress and stops when the page stops listening. */
public final class Job {
  /**
   * What the work is doing.
   *
   * @param total 0 if its steps cannot be counted
   */
  record Step(String text, int done, int total) {}

  private final Cancellation cancellation = new Cancellation();
  private volatile Step step = new Step("", 0, 0);

  /** The validator, under this job's cancellation. */
  public Validator control(Validator validator) {
    return validator.withCancellation(cancellation).withListener(this::report);
  }

  public void report(String activity) {
    step = new Step(activity, 0, 0);
  }

  private void report(Progress progress) {
    step =
        new Step(
            "%s: query %d of %d".formatted(progress.table(), progress.done() + 1, progress.total()),
            progress.done(),
            progress.total());
  }

  public boolean isCancelled() {
    return cancellation.isCancelled();
  }

  Step step() {
    return step;
  }

  void cancel() {
    cancellation.cancel();
  }
}
