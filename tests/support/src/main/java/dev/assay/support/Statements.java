package dev.assay.support;

import dev.assay.addon.SimpleDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * Shows a test each statement just before it is sent.
 *
 * <pre>{@code
 * List<String> sent = new ArrayList<>();
 * DataSource recording = Statements.intercept(database.dataSource(), sent::add);
 * }</pre>
 */
public final class Statements {
  /** May record the statement, act on the database first, or throw in its place. */
  public interface Listener {
    /** Called once for each execution; a prepared batch counts as one. */
    void before(String sql) throws SQLException;
  }

  private Statements() {}

  /** The same data source, with a listener on all its connections. */
  public static DataSource intercept(DataSource source, Listener listener) {
    return new SimpleDataSource(() -> intercept(source.getConnection(), listener));
  }

  /** The same connection, with a listener. */
  public static Connection intercept(Connection connection, Listener listener) {
    return Proxies.wrap(
        Connection.class,
        connection,
        call -> {
          Object result = call.proceed();
          return result instanceof Statement statement ? watch(statement, call, listener) : result;
        });
  }

  private static Object watch(Statement statement, Proxies.Call creation, Listener listener) {
    List<String> batch = new ArrayList<>();
    return Proxies.wrap(
        creation.method().getReturnType(),
        statement,
        call -> {
          switch (call.name()) {
            case "getConnection" -> {
              return creation.proxy();
            }
            case "addBatch" -> sql(call).ifPresent(batch::add);
            case "clearBatch" -> batch.clear();
            default -> {
              if (call.name().startsWith("execute")) {
                List<String> sent = new ArrayList<>(batch);
                batch.clear();
                sql(call).or(() -> sql(creation)).ifPresent(sent::add);
                for (String sql : sent) {
                  listener.before(sql);
                }
              }
            }
          }
          return call.proceed();
        });
  }

  private static Optional<String> sql(Proxies.Call call) {
    return !call.arguments().isEmpty() && call.arguments().get(0) instanceof String sql
        ? Optional.of(sql)
        : Optional.empty();
  }
}
