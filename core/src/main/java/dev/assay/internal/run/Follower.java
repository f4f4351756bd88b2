package dev.assay.internal.run;

import dev.assay.addon.JdbcStatements;
import dev.assay.addon.Watchdog;
import dev.assay.dialect.SharedSnapshot;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A further connection of a run, on a thread of its own. It claims batches only once it is in the
 * run's snapshot, so the run never waits for a pool. At the first trouble of any kind it ends, and
 * leaves its batch to the run's own connection.
 */
final class Follower {
  private static final Logger LOG = LoggerFactory.getLogger("dev.assay.sql");

  private final Session leader;
  private final Connection leadersConnection;
  private final DataSource source;
  private final SharedSnapshot snapshot;
  private final List<SharedBatch> batches;
  private final Thread thread = new Thread(this::run, "assay-follower");
  private volatile boolean stopped;
  private volatile boolean joined;

  Follower(Session leader, DataSource source, SharedSnapshot snapshot, List<SharedBatch> batches) {
    this.leader = leader;
    this.leadersConnection = unwrapped(leader.connection());
    this.source = source;
    this.snapshot = snapshot;
    this.batches = batches;
  }

  void start() {
    thread.setDaemon(true);
    thread.start();
  }

  /** Cancels its statement, or its wait for a connection. */
  void stop() {
    stopped = true;
    thread.interrupt();
  }

  /** One that has not joined may be waiting for the very connection that the run holds. */
  void awaitIfJoined() {
    if (joined) {
      ParallelTasks.await(List.of(thread));
    }
  }

  private void run() {
    try {
      Connection connection = source.getConnection();
      // A DataSource may give everyone the same connection.
      if (!unwrapped(connection).equals(leadersConnection)) {
        try (connection) {
          follow(new JdbcStatements(connection));
        }
      }
    } catch (SQLException failure) {
      LOG.debug("a further connection gave up (SQLSTATE {})", failure.getSQLState());
    } catch (RuntimeException failure) {
      LOG.debug("a further connection gave up ({})", failure.getClass().getName());
    }
  }

  private static Connection unwrapped(Connection connection) {
    try {
      return connection.unwrap(Connection.class);
    } catch (SQLException notAWrapper) {
      return connection;
    }
  }

  private void follow(JdbcStatements statements) throws SQLException {
    boolean autoCommit = statements.connection().getAutoCommit();
    if (statements.isInTransaction()
        || stopped
        || Transaction.mayBeCallers(statements, leader.dialect(), autoCommit)) {
      return;
    }
    try (Watchdog watchdog =
        new Watchdog(statements, leader.timeLeft(), leader.options().cancellation)) {
      Transaction transaction =
          new Transaction(statements, leader.dialect(), snapshot.join(statements), true);
      transaction.begin();
      joined = true;
      watchdog.arm();
      try {
        for (SharedBatch batch : batches) {
          if (stopped || watchdog.isStopped()) {
            return;
          } else if (batch.claim() && !batch.answerOn(statements, snapshot)) {
            LOG.debug("a further connection gave up: its session or a table differs");
            return;
          }
        }
      } finally {
        watchdog.disarm();
        transaction.end();
      }
    }
  }
}
