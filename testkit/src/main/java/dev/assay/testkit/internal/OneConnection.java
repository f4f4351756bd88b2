package dev.assay.testkit.internal;

import dev.assay.addon.SimpleDataSource;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;

/**
 * A data source that always lends the same connection, and resets nothing. Whoever opened the
 * connection closes it.
 */
public final class OneConnection extends SimpleDataSource {
  public OneConnection(Connection connection) {
    super(() -> unclosable(connection));
  }

  private static Connection unclosable(Connection connection) {
    InvocationHandler allButClose =
        (proxy, method, arguments) -> {
          try {
            return method.getName().equals("close") ? null : method.invoke(connection, arguments);
          } catch (InvocationTargetException thrown) {
            throw thrown.getTargetException();
          }
        };
    return (Connection)
        Proxy.newProxyInstance(
            OneConnection.class.getClassLoader(), new Class<?>[] {Connection.class}, allButClose);
  }
}
