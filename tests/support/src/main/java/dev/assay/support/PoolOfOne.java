package dev.assay.support;

import dev.assay.addon.SimpleDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/**
 * A pool of one connection that resets nothing, so a test sees whatever its last borrower left
 * behind. Closing a borrowed connection keeps it open; closing the pool closes it.
 */
public final class PoolOfOne extends SimpleDataSource implements AutoCloseable {
  private final Connection connection;

  private PoolOfOne(Connection connection) {
    super(
        () ->
            Proxies.wrap(
                Connection.class,
                connection,
                call -> call.name().equals("close") ? null : call.proceed()));
    this.connection = connection;
  }

  /** Takes its connection from the source at once. */
  public static PoolOfOne of(DataSource source) throws SQLException {
    return new PoolOfOne(source.getConnection());
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
