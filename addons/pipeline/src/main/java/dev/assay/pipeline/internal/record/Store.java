package dev.assay.pipeline.internal.record;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.AssayException;
import dev.assay.pipeline.internal.db.Link;
import dev.assay.pipeline.internal.db.Links;
import dev.assay.pipeline.internal.db.LockWait;
import dev.assay.pipeline.internal.db.StoppedException;
import dev.assay.pipeline.internal.db.TransactionLost;
import dev.assay.sql.TableName;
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
public final class Store {

  /** Work on the tables. */
  public interface Use<T> {
    T on(Store store) throws SQLException;
  }

  private final Link link;
  private final StoredHistory history;
  private final List<String> schema;

  private Store(Link link, StoredHistory history) throws SQLException {
    this.link = link;
    this.history = history;
    this.schema =
        history.schema().isPresent() ? List.of(link.folded(history.schema().get())) : List.of();
  }

  /** The tables as this connection sees them, in this release's format. */
  public static Store on(Link link, StoredHistory history) throws SQLException {
    Store store = new Store(link, history);
    if (Formats.readable(store) < Tables.VERSION) {
      boolean unused =
          store.inTransaction(
              same -> {
                Formats.requireCurrent(same);
                return true;
              });
    }
    return store;
  }

  /** Runs work in a transaction on the history's own data source. */
  @CanIgnoreReturnValue
  public static <T> T use(StoredHistory history, Use<T> work) {
    return use(history, work, (store, result) -> {});
  }

  /**
   * As {@link #use(StoredHistory, Use)}, with work that follows the commit.
   *
   * @throws StoppedException if a lock was held for longer, or the history's limits were passed
   */
  static <T> T use(StoredHistory history, Use<T> work, BiConsumer<Store, T> then) {
    return connected(
        history,
        store -> {
          T result =
              store.inTransaction(
                  same -> {
                    Formats.requireCurrent(same);
                    return work.on(same);
                  });
          then.accept(store, result);
          return result;
        });
  }

  /** For work that only reads logs and loads. It upgrades nothing, and so needs only SELECT. */
  static <T> T read(StoredHistory history, Use<T> work) {
    return useUnchecked(
        history,
        store -> {
          Formats.readable(store);
          return work.on(store);
        });
  }

  /** As {@link #use(StoredHistory, Use)}, whether or not the tables exist. */
  @CanIgnoreReturnValue
  static <T> T useUnchecked(StoredHistory history, Use<T> work) {
    return connected(history, store -> store.inTransaction(work));
  }

  private static <T> T connected(StoredHistory history, Use<T> work) {
    try (Link link = Links.borrow(history.dataSource(), history.dialect(), history.limits())) {
      try {
        link.watchdog().arm();
        return work.on(new Store(link, history));
      } catch (SQLException failure) {
        String message =
            "cannot use the history: " + link.stopReason().orElse(link.explain(failure));
        if (!link.transaction().isOwn() && !link.hasSavepoints()) {
          throw new TransactionLost(message);
        }
        throw link.stopReason().isPresent()
            ? new StoppedException(message)
            : new AssayException(message);
      }
    }
  }

  /** Runs and commits work, and yields while another transaction holds a lock that it needs. */
  public <T> T inTransaction(Use<T> work) throws SQLException {
    return LockWait.upTo(history.limits().lockWait()).inTransaction(link, () -> work.on(this));
  }

  public Store of(StoredHistory other) throws SQLException {
    return new Store(link, other);
  }

  public Link link() {
    return link;
  }

  StoredHistory history() {
    return history;
  }

  public String errors() throws SQLException {
    return quoted(Tables.ERRORS);
  }

  public String logs() throws SQLException {
    return quoted(Tables.LOGS);
  }

  String quoted(String table) throws SQLException {
    return link.name(name(table));
  }

  TableName name(String table) throws SQLException {
    return new TableName(Stream.concat(schema.stream(), Stream.of(link.folded(table))).toList());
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
      link.requireRunning();
      link.statements()
          .update(sql, some.stream().flatMap(List::stream).map(Store::bindable).toArray());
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
