package dev.assay.cli;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;

/**
 * Keeps a command's connections open from one table to the next, since a login costs more than a
 * small table's checks. It resets nothing: Assay hands a connection back as it was.
 */
final class ConnectionPool implements AutoCloseable {
  private static final int SECONDS_TO_ANSWER = 2;

  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  /** The next idle connection that is fit for use, or else a new one. */
  Connection borrow(DataSource source) throws SQLException {
    for (Connection kept = idle.poll(); kept != null; kept = idle.poll()) {
      if (isFit(kept)) {
        return lent(kept);
      }
      discard(kept);
    }
    return lent(source.getConnection());
  }

  @Override
  public void close() {
    closed = true;
    for (Connection kept = idle.poll(); kept != null; kept = idle.poll()) {
      discard(kept);
    }
  }

  /** One whose rollback failed is still in its transaction, which the next run would join. */
  private static boolean isFit(Connection kept) throws SQLException {
    return kept.isValid(SECONDS_TO_ANSWER) && kept.getAutoCommit();
  }

  private Connection lent(Connection connection) {
    AtomicBoolean returned = new AtomicBoolean();
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("close")) {
            if (!returned.getAndSet(true)) {
              keep(connection);
            }
            return null;
          }
          try {
            return method.invoke(connection, arguments);
          } catch (InvocationTargetException failure) {
            throw failure.getTargetException();
          }
        };
    return (Connection)
        Proxy.newProxyInstance(
            ConnectionPool.class.getClassLoader(), new Class<?>[] {Connection.class}, handler);
  }

  private void keep(Connection connection) {
    idle.push(connection);
    if (closed) {
      close();
    }
  }

  private static void discard(Connection connection) {
    try {
      connection.close();
    } catch (SQLException alreadyGone) {
      // Its work is done, and the server ends the session either way.
    }
  }
}
