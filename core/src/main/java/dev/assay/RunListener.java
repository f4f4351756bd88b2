package dev.assay;

import java.time.Duration;

/**
 * Hears each suite's run and its statements start and end, on the thread that runs the suite. A
 * statement on a {@linkplain Validator#withConnectionsPerSuite further connection} is heard on that
 * connection's thread. Every start is followed by one end. An exception that a method throws is
 * logged, and changes nothing.
 *
 * @see Validator#withListener(RunListener)
 */
public interface RunListener {
  /** Called before the run has a connection. */
  default void runStarted(Suite suite) {}

  /**
   * Called before each query that measures rows or reads samples. The SQL holds the checks'
   * literals.
   */
  default void statementStarted(Suite suite, String sql) {}

  /**
   * Called once the statement's rows have been read.
   *
   * @param succeeded false if it failed or was stopped; it says nothing of the data
   */
  default void statementEnded(Suite suite, String sql, Duration elapsed, boolean succeeded) {}

  /** Called once the connection has been handed back, whatever the result's outcome. */
  default void runEnded(Suite suite, Duration elapsed, SuiteResult result) {}

  /** Called in place of {@link #runEnded} if the run throws, as when it cannot connect. */
  default void runAborted(Suite suite, Duration elapsed, Throwable cause) {}
}
