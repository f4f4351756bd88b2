package dev.assay.history.store;

import dev.assay.AssayException;
import dev.assay.history.session.Interrupts;
import dev.assay.history.session.Strings;
import dev.assay.history.session.TransactionLostException;
import dev.assay.history.session.WriteSession;
import dev.assay.pipeline.history.Transition;
import dev.assay.pipeline.history.TransitionListener;
import dev.assay.write.Writer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells listeners of transitions. A table holds what each listener knows to be failing; changing it
 * under a lock, before the listener is told, makes each transition one process's to announce. If
 * the listener fails, the change is taken back, and the next run tells it again.
 */
public final class Alerts {
  private static final Logger LOG = LoggerFactory.getLogger("dev.assay.pipeline");

  /** Format 1 kept only that a check was failing. */
  private static final String UNKNOWN = "";

  /** News that a listener lacks, and the state that it knew. */
  private record Change(AlertState news, Optional<String> former) {}

  private Alerts() {}

  /** Throws only if the caller's transaction was lost: the run has ended, and must say how. */
  public static void announce(HistorySettings history, List<AlertState> news) {
    for (int listener = 0; listener < history.listeners.size() && !news.isEmpty(); listener++) {
      int index = listener;
      try {
        Interrupts.deferring(() -> tell(history, index, news));
      } catch (TransactionLostException lost) {
        throw lost;
      } catch (RuntimeException failure) {
        LOG.warn("could not announce transitions: {}", safely(failure));
      }
    }
  }

  private static void tell(HistorySettings history, int index, List<AlertState> news) {
    TransitionListener listener = history.listeners.get(index);
    String address = address(history.listeners, index);
    List<Change> changes;
    try {
      changes = HistoryStore.use(history, store -> claim(store, address, news));
    } catch (AssayException unreachable) {
      // A load that died with its database is worth hearing of twice.
      List<Transition> deaths =
          news.stream().filter(AlertState::isOfDeadLoad).map(AlertState::transition).toList();
      if (!deaths.isEmpty()) {
        listener.changed(deaths);
      }
      throw unreachable;
    }
    try {
      if (!changes.isEmpty()) {
        listener.changed(changes.stream().map(change -> change.news().transition()).toList());
      }
    } catch (RuntimeException failure) {
      LOG.warn("a transition listener failed, and is told again next time: {}", safely(failure));
      HistoryStore.use(
          history,
          store -> {
            lock(store);
            return write(store, address, changes, Change::former);
          });
    }
  }

  /** The same in every process, whatever other listeners it has. */
  private static String address(List<TransitionListener> listeners, int index) {
    String name = listeners.get(index).name();
    long namesakes =
        listeners.stream().limit(index).filter(each -> each.name().equals(name)).count();
    return Strings.digest(name + " " + namesakes);
  }

  /** Stores the news as known to the listener, and gives those that it did not know. */
  private static List<Change> claim(HistoryStore store, String listener, List<AlertState> news)
      throws SQLException {
    lock(store);
    Map<List<String>, String> known = new HashMap<>();
    for (String table : news.stream().map(AlertState::table).distinct().toList()) {
      store
          .session()
          .rows(
              "SELECT check_key, state " + HistoryQueries.from(store, Tables.ALERTS, table),
              row ->
                  Map.entry(
                      row.getString(1), Objects.requireNonNullElse(row.getString(2), UNKNOWN)))
          .forEach(alert -> known.put(List.of(table, alert.getKey()), alert.getValue()));
    }
    List<Change> changes =
        news.stream()
            .map(
                each ->
                    new Change(
                        each,
                        Optional.ofNullable(known.get(List.of(each.table(), each.key(listener))))))
            .filter(change -> !change.former().equals(change.news().state()))
            .toList();
    return write(store, listener, changes, change -> change.news().state()).stream()
        .filter(
            change ->
                change.news().state().isEmpty() || !change.former().equals(Optional.of(UNKNOWN)))
        .toList();
  }

  private static List<Change> write(
      HistoryStore store,
      String listener,
      List<Change> changes,
      Function<Change, Optional<String>> state)
      throws SQLException {
    WriteSession session = store.session();
    List<List<@Nullable Object>> failing = new ArrayList<>();
    Map<String, List<String>> keys = new HashMap<>();
    for (Change change : changes) {
      AlertState news = change.news();
      keys.computeIfAbsent(news.table(), table -> new ArrayList<>())
          .add(session.text(news.key(listener)));
      state
          .apply(change)
          .ifPresent(bad -> failing.add(HistoryStore.row(news.table(), news.key(listener), bad)));
    }
    for (Map.Entry<String, List<String>> table : keys.entrySet()) {
      session.execute(
          "DELETE %s AND check_key IN (%s)"
              .formatted(
                  HistoryQueries.from(store, Tables.ALERTS, table.getKey()),
                  String.join(", ", table.getValue())));
    }
    store.insert(Tables.ALERTS, "table_name, check_key, state", failing);
    return changes;
  }

  private static void lock(HistoryStore store) throws SQLException {
    WriteSession session = store.session();
    if (!session.has(Writer.Feature.READ_COMMITTED)) {
      // On Redshift a lock must come before its transaction's snapshot.
      session.transaction().commit();
    }
    if (session.writer().locks().areNative()) {
      session.writer().locks().lock(store.name(Tables.ALERTS));
    } else {
      session.execute("SELECT * FROM " + store.quoted(Tables.FORMAT) + " FOR UPDATE");
    }
  }

  /** Another's exception may quote a URL with its secret. */
  private static String safely(RuntimeException failure) {
    return failure instanceof AssayException
        ? String.valueOf(failure.getMessage())
        : failure.getClass().getName();
  }
}
