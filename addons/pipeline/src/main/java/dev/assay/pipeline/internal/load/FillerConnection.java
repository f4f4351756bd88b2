package dev.assay.pipeline.internal.load;

import dev.assay.pipeline.internal.db.Link;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The connection that a filler gets: the load's own, with statements that the watchdog can cancel.
 */
final class FillerConnection implements InvocationHandler {
  /** A filler that leaves its statements open must not make each new one cost more. */
  private static final int MOST_WATCHED = 100;

  private final Link link;
  private final Queue<Statement> statements = new ConcurrentLinkedQueue<>();

  FillerConnection(Link link) {
    this.link = link;
  }

  /** It has the driver's own interfaces too, since fillers cast to them. */
  Connection proxy() {
    Class<?> type = link.connection().getClass();
    Class<?>[] interfaces =
        Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
            .flatMap(
                each -> Stream.concat(Stream.of(Connection.class), Stream.of(each.getInterfaces())))
            .filter(
                each ->
                    Modifier.isPublic(each.getModifiers())
                        && each.getModule().isExported(each.getPackageName()))
            .distinct()
            .toArray(Class<?>[]::new);
    return (Connection) Proxy.newProxyInstance(type.getClassLoader(), interfaces, this);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    if (method.getName().equals("equals")) {
      return arguments != null && proxy == arguments[0];
    } else if (Statement.class.isAssignableFrom(method.getReturnType())) {
      link.requireRunning();
    }
    try {
      Object result = method.invoke(link.connection(), arguments);
      if (result instanceof Statement statement) {
        statements.removeIf(FillerConnection::isClosed);
        if (statements.size() >= MOST_WATCHED) {
          statements.remove();
        }
        statements.add(statement);
      }
      return result;
    } catch (InvocationTargetException failure) {
      throw failure.getTargetException();
    }
  }

  /** Stops whichever of the filler's statements is running. */
  void cancel() {
    statements.removeIf(statement -> !cancelled(statement));
  }

  private static boolean cancelled(Statement statement) {
    try {
      statement.cancel();
      return true;
    } catch (SQLException closedMeanwhile) {
      return false;
    }
  }

  private static boolean isClosed(Statement statement) {
    try {
      return statement.isClosed();
    } catch (SQLException unknown) {
      return true;
    }
  }
}
