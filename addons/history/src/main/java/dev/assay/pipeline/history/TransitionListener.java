package dev.assay.pipeline.history;

import java.util.List;

/**
 * Hears when checks and loads begin or cease to fail. What it throws is logged and fails no run,
 * and the next run tells it again.
 */
@FunctionalInterface
public interface TransitionListener {
  /** Called once for each run that has transitions, after the run has been recorded. */
  void changed(List<Transition> transitions);

  /**
   * What makes it the same listener in every process. The default is its class, or for a lambda the
   * class that holds it.
   */
  default String name() {
    return getClass().getName().replaceFirst("\\$\\$.*", "");
  }
}
