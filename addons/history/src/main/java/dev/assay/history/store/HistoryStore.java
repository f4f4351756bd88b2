package dev.assay.history.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.AssayException;
import dev.assay.history.session.LockWait;
import dev.assay.history.session.StoppedException;
import dev.assay.history.session.TransactionLostException;
import dev.assay.history.session.WriteSession;
import dev.assay.history.session.WriteSessions;
import dev.assay.sql.TableName;
import dev.assay.write.Writer;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A history's tables on one connection. */
public final class HistoryStore {

  /** Work on the tables. */
  public interface Use<T> {
    T on(HistoryStore store) throws SQLException;
  }

  private final WriteSession session;
  private final HistorySettings history;
  private final List<String> schema;

  private HistoryStore(WriteSession session, HistorySettings history) throws SQLException {
    this.session = session;
    this.history = history;
    this.schema =
        history.schema.isPresent() ? List.of(session.folded(history.schema.get())) : List.of();
  }

  /** The tables as this connection sees them, in this release's format. */
  public static HistoryStore on(WriteSession session, HistorySettings history) throws SQLException {
    HistoryStore store = new HistoryStore(session, history);
    if (Migrations.readable(store) < Tables.VERSION) {
      boolean unused =
          store.inTransaction(
              same -> {
                Migrations.requireCurrent(same);
                return true;
              });
    }
    return store;
  }

  /** Runs work in a transaction on the history's own data source. */
  @CanIgnoreReturnValue
  public static <T> T use(HistorySettings history, Use<T> work) {
    return use(history, work, (store, result) -> {});
  }

  /**
   * As {@link #use(HistorySettings, Use)}, with work that follows the commit.
   *
   * @throws StoppedException if a lock was held for longer, or the history's limits were passed
   */
  static <T> T use(HistorySettings history, Use<T> work, BiConsumer<HistoryStore, T> then) {
    return connected(
        history,
        store -> {
          T result =
              store.inTransaction(
                  same -> {
                    Migrations.requireCurrent(same);
                    return work.on(same);
                  });
          then.accept(store, result);
          return result;
        });
  }

  /** For work that only reads logs and loads. It upgrades nothing, and so needs only SELECT. */
  public static <T> T read(HistorySettings history, Use<T> work) {
    return useUnchecked(
        history,
        store -> {
          Migrations.readable(store);
          return work.on(store);
        });
  }

  /** As {@link #use(HistorySettings, Use)}, whether or not the tables exist. */
  @CanIgnoreReturnValue
  public static <T> T useUnchecked(HistorySettings history, Use<T> work) {
    return connected(history, store -> store.inTransaction(work));
  }

  private static <T> T connected(HistorySettings history, Use<T> work) {
    try (WriteSession session =
        WriteSessions.borrow(history.dataSource, history.dialect, history.limits)) {
      try {
        session.watchdog().arm();
        return work.on(new HistoryStore(session, history));
      } catch (SQLException failure) {
        String message =
            "cannot use the history: " + session.stopReason().orElse(session.explain(failure));
        if (!session.transaction().isOwn() && !session.hasSavepoints()) {
          throw new TransactionLostException(message);
        }
        throw session.stopReason().isPresent()
            ? new StoppedException(message)
            : new AssayException(message);
      }
    }
  }

  /** Runs and commits work, and yields while another transaction holds a lock that it needs. */
  public <T> T inTransaction(Use<T> work) throws SQLException {
    return LockWait.upTo(history.limits.lockWait()).inTransaction(session, () -> work.on(this));
  }

  public HistoryStore of(HistorySettings other) throws SQLException {
    return new HistoryStore(session, other);
  }

  public WriteSession session() {
    return session;
  }

  HistorySettings history() {
    return history;
  }

  public String errors() throws SQLException {
    return quoted(Tables.ERRORS);
  }

  public String logs() throws SQLException {
    return quoted(Tables.LOGS);
  }

  String quoted(String table) throws SQLException {
    return session.name(name(table));
  }

  TableName name(String table) throws SQLException {
    return new TableName(Stream.concat(schema.stream(), Stream.of(session.folded(table))).toList());
  }

  /**
   * The statement that updates the violations which match a row of a query, called {@code source}.
   */
  String updateErrors(String query, String on, String assignments) throws SQLException {
    return session.has(Writer.Feature.JOINS_IN_DML)
        ? "UPDATE %s SET %s FROM (%s) AS source WHERE %s"
            .formatted(errors(), assignments, query, on)
        : "MERGE INTO %s USING (%s) AS source ON %s WHEN MATCHED THEN UPDATE SET %s"
            .formatted(errors(), query, on, assignments);
  }

  /** Inserts many rows a statement, since Redshift runs a batch row by row. */
  void insert(String table, String columns, List<List<@Nullable Object>> rows) throws SQLException {
    int rowsAtOnce = 500;
    for (int from = 0; from < rows.size(); from += rowsAtOnce) {
      List<List<@Nullable Object>> some =
          rows.subList(from, Math.min(rows.size(), from + rowsAtOnce));
      String marks = "(?" + ", ?".repeat(some.get(0).size() - 1) + ")";
      String sql =
          "INSERT INTO %s (%s) VALUES %s"
              .formatted(
                  quoted(table),
                  columns,
                  String.join(", ", Collections.nCopies(some.size(), marks)));
      session.requireRunning();
      session
          .statements()
          .update(sql, some.stream().flatMap(List::stream).map(HistoryStore::bindable).toArray());
    }
  }

  /** One row for {@link #insert}. An empty optional is NULL. */
  static List<@Nullable Object> row(Object... values) {
    return new ArrayList<@Nullable Object>(Arrays.asList(values));
  }

  private static @Nullable Object bindable(@Nullable Object value) {
    if (value instanceof Instant moment) {
      return LocalDateTime.ofInstant(moment.truncatedTo(ChronoUnit.MICROS), ZoneOffset.UTC);
    } else if (value instanceof OptionalLong number) {
      return number.isPresent() ? number.getAsLong() : null;
    } else if (value instanceof Optional<?> optional) {
      return optional.orElse(null);
    }
    return value instanceof Enum<?> constant ? constant.name() : value;
  }
}
