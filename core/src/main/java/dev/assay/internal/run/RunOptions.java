package dev.assay.internal.run;

import dev.assay.Cancellation;
import dev.assay.Progress;
import dev.assay.RunListener;
import dev.assay.addon.Dialects;
import dev.assay.addon.TableSubstitution;
import dev.assay.dialect.Dialect;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** A validator's settings. It sets the fields of a fresh copy, and never changes them after. */
public final class RunOptions {
  private static final int DEFAULT_SAMPLES = 5;

  final Dialects installed;
  public Clock clock = Clock.systemUTC();
  public int samples = DEFAULT_SAMPLES;
  public Optional<Dialect> dialect = Optional.empty();
  public boolean visibleRowsOnly;
  public Optional<Duration> timeout = Optional.empty();
  public OptionalDouble budget = OptionalDouble.empty();
  public boolean stopsAtFirstFailure;
  public int connectionsPerSuite = 1;
  public Cancellation cancellation = new Cancellation();
  public Consumer<Progress> listener = progress -> {};
  public List<RunListener> runListeners = List.of();
  public TableSubstitution substitution = TableSubstitution.NONE;

  public RunOptions() {
    installed = Dialects.load();
  }

  public RunOptions(RunOptions other) {
    clock = other.clock;
    samples = other.samples;
    installed = other.installed;
    dialect = other.dialect;
    visibleRowsOnly = other.visibleRowsOnly;
    timeout = other.timeout;
    budget = other.budget;
    stopsAtFirstFailure = other.stopsAtFirstFailure;
    connectionsPerSuite = other.connectionsPerSuite;
    cancellation = other.cancellation;
    listener = other.listener;
    runListeners = other.runListeners;
    substitution = other.substitution;
  }
}
