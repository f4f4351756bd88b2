package dev.assay;

import java.util.Comparator;
import java.util.stream.Stream;

/** The overall result of a run, from best to worst. */
public enum Outcome {
  PASS,
  /** A warning check failed or has no answer, or no row was in scope. */
  WARN,
  /** A blocking check has no answer. */
  ERROR,
  /** A blocking check failed. */
  FAIL;

  /** The worst of these; {@link #PASS} for none. */
  static Outcome worst(Stream<Outcome> outcomes) {
    return outcomes.max(Comparator.naturalOrder()).orElse(PASS);
  }
}
