package dev.assay.dialect;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends SQL over one connection exactly as it is written, and logs each statement and its time. */
public final class Statements {
  private static final Logger LOG = LoggerFactory.getLogger("dev.assay.sql");

  private static final Pattern TOTAL_COST = Pattern.compile("cost=[\\d.]+?\\.\\.([\\d.]+)");

  /** Reads from a result. */
  public interface Reader<T> {
    T read(ResultSet result) throws SQLException;
  }

  /** Sees SQL before it is sent, and throws to stop it. */
  public interface Screen {
    void admit(String sql) throws SQLException;
  }

  private interface Work<T> {
    T run() throws SQLException;
  }

  private final Connection connection;
  private volatile @Nullable Statement running;
  private String lastSql = "";
  private Screen screen = sql -> {};

  public Statements(Connection connection) {
    this.connection = connection;
  }

  public Connection connection() {
    return connection;
  }

  /** For a database that cannot make a transaction read-only. {@link #list} is not screened. */
  public void screenWith(Screen screen) {
    this.screen = screen;
  }

  /** The latest statement that was sent, for {@link Problem#of}. */
  public String lastSql() {
    return lastSql;
  }

  /** Runs a statement and returns the number of rows that it changed, or -1. */
  public long execute(String sql) throws SQLException {
    screen.admit(sql);
    try (Statement statement = plain()) {
      return logged(
          sql, statement, () -> statement.execute(sql) ? -1L : statement.getUpdateCount());
    }
  }

  /**
   * As {@link #execute}, for a driver that swallows an interrupt while it waits. The statement runs
   * on a thread of its own; an interrupt of this one cancels it, and stays set.
   */
  public long executeInterruptibly(String sql) throws SQLException {
    try (Statement statement = plain()) {
      FutureTask<Long> task =
          new FutureTask<>(() -> statement.execute(sql) ? -1L : statement.getUpdateCount());
      return logged(sql, statement, () -> await(task));
    }
  }

  /**
   * Runs a query and hands its whole result to the reader.
   *
   * @param fetchSize how many rows to hold at once, or 0 for all
   */
  public <T> T query(String sql, int fetchSize, Reader<T> reader) throws SQLException {
    screen.admit(sql);
    try (Statement statement = plain()) {
      statement.setFetchSize(fetchSize);
      return logged(sql, statement, () -> reader.read(statement.executeQuery(sql)));
    }
  }

  /**
   * Runs a query with a parameter for each {@code ?}, and reads each row. Not for a caller's SQL.
   */
  public <T> List<T> list(String sql, Reader<T> row, @Nullable Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters);
      return logged(
          sql,
          statement,
          () -> {
            List<T> rows = new ArrayList<>();
            for (ResultSet result = statement.executeQuery(); result.next(); ) {
              rows.add(row.read(result));
            }
            return rows;
          });
    }
  }

  /**
   * Runs a statement with a parameter for each {@code ?}, and returns the number of rows that it
   * changed.
   */
  @CanIgnoreReturnValue
  public long update(String sql, @Nullable Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters);
      return logged(sql, statement, statement::executeUpdate);
    }
  }

  /** The total cost in the first line of an EXPLAIN that is written as PostgreSQL's is. */
  public OptionalDouble explainedCost(String sql) throws SQLException {
    Matcher cost =
        TOTAL_COST.matcher(
            query("EXPLAIN " + sql, 0, plan -> plan.next() ? plan.getString(1) : ""));
    return cost.find()
        ? OptionalDouble.of(Double.parseDouble(cost.group(1)))
        : OptionalDouble.empty();
  }

  /** Stops the statement that is running, if one is. The only method for another thread to call. */
  public void cancel() {
    Statement statement = running;
    try {
      if (statement != null) {
        statement.cancel();
      }
    } catch (SQLException finishedMeanwhile) {
      LOG.debug("could not cancel (SQLSTATE {})", finishedMeanwhile.getSQLState());
    }
  }

  /**
   * A plain statement takes no question mark for a parameter, and this one no brace for an escape.
   */
  private Statement plain() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    return statement;
  }

  private long await(FutureTask<Long> task) throws SQLException {
    new Thread(task, "assay-statement").start();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException interrupt) {
          interrupted = true;
          cancel();
        }
      }
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof Error fatal) {
        throw fatal;
      } else if (failure.getCause() instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      throw (SQLException) requireNonNull(failure.getCause());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static void bind(PreparedStatement statement, @Nullable Object[] parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
  }

  private <T> T logged(String sql, Statement statement, Work<T> work) throws SQLException {
    long start = System.nanoTime();
    lastSql = sql;
    running = statement;
    try {
      return work.run();
    } finally {
      running = null;
      LOG.debug("{} ms: {}", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start), sql);
    }
  }
}
