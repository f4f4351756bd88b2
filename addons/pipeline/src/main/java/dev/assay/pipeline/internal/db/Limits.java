package dev.assay.pipeline.internal.db;

import dev.assay.Cancellation;
import dev.assay.Validator;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What can stop the work on a connection, besides an interrupt. */
public record Limits(Optional<Duration> timeout, Cancellation cancellation) {
  /** Time enough to record why work stopped, however short its own timeout was. */
  private static final Duration LEAST_TO_RECORD = Duration.ofSeconds(10);

  public static Limits none() {
    return new Limits(Optional.empty(), new Cancellation());
  }

  public static Limits of(Validator validator) {
    return new Limits(validator.timeout(), validator.cancellation());
  }

  /** The limits on recording the work, which a cancellation must not prevent. */
  public Limits ofRecording() {
    return new Limits(
        timeout.map(limit -> Collections.max(List.of(limit, LEAST_TO_RECORD))), new Cancellation());
  }
}
