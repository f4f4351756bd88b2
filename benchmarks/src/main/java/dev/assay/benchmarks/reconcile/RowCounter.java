package dev.assay.benchmarks.reconcile;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;

/** Counts every row that reaches the JVM through the data sources that it wraps. */
final class RowCounter {
  private static final Set<Class<?>> WRAPPED =
      Set.of(Connection.class, Statement.class, PreparedStatement.class, ResultSet.class);

  private final AtomicLong rows = new AtomicLong();

  DataSource watch(DataSource dataSource) {
    return (DataSource) wrap(DataSource.class, dataSource);
  }

  /** The rows since the last call. */
  long take() {
    return rows.getAndSet(0);
  }

  private Object wrap(Class<?> type, Object real) {
    return Proxy.newProxyInstance(
        getClass().getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          Object result;
          try {
            result = method.invoke(real, arguments);
          } catch (InvocationTargetException thrown) {
            throw requireNonNull(thrown.getCause());
          }
          if (method.getName().equals("next") && Boolean.TRUE.equals(result)) {
            rows.incrementAndGet();
          }
          return result != null && WRAPPED.contains(method.getReturnType())
              ? wrap(method.getReturnType(), result)
              : result;
        });
  }
}
