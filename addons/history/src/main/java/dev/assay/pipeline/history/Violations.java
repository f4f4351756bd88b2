package dev.assay.pipeline.history;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.Severity;
import dev.assay.history.session.Strings;
import dev.assay.history.session.WriteSession;
import dev.assay.history.store.HistoryQueries;
import dev.assay.history.store.HistorySettings;
import dev.assay.history.store.HistoryStore;
import dev.assay.history.store.Tables;
import dev.assay.util.Arguments;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A selection of the rows of {@code validation_errors}. Immutable: each filter returns a copy. */
public final class Violations {
  private static final int MOST_LISTED = 1_000_000;

  interface Condition {
    String sql(HistoryStore store) throws SQLException;
  }

  private final HistorySettings history;
  private final List<Condition> conditions;

  Violations(HistorySettings history, List<Condition> conditions) {
    this.history = history;
    this.conditions = conditions;
  }

  /** Those that this run saw: first, last, or while they were open and their check failed in it. */
  public Violations ofRun(String runId) {
    requireNonNull(runId, "runId is null");
    return where(
        store ->
            """
      (run_id = %1$s OR last_run_id = %1$s OR (run_id < %1$s AND last_run_id > %1$s
        AND table_name || error_code IN (SELECT table_name || check_id FROM %2$s
          WHERE run_id = %1$s AND (failing_rows > 0 OR status = 'FAILED'))))"""
                .formatted(store.session().text(runId), store.logs()));
  }

  public Violations ofTable(String table) {
    return where("table_name", Tables.tableName(table));
  }

  /** Those of the check with this id. */
  public Violations withCode(String checkId) {
    return where("error_code", checkId);
  }

  public Violations withSeverity(Severity severity) {
    return where("severity", severity.name());
  }

  public Violations withRowKey(String rowKey) {
    return where("row_key", rowKey);
  }

  /** The one with this id. */
  public Violations withId(String id) {
    return where("validation_id", id);
  }

  /** Those that are not repaired, and that nobody has resolved or accepted. */
  public Violations open() {
    return where(store -> "resolved_at IS NULL");
  }

  public long count() {
    return HistoryStore.use(
        history, store -> store.session().count(store.errors() + whereClause(store)));
  }

  /** At most so many, the latest seen first. */
  public List<Violation> list(int most) {
    Arguments.check(
        most >= 0 && most <= MOST_LISTED, "list 0 to 1,000,000 violations at once, not " + most);
    return HistoryStore.use(
        history, store -> HistoryQueries.violations(store, whereClause(store), most));
  }

  /** Closes the open ones, and says how many there were. A later run reports them again. */
  @CanIgnoreReturnValue
  public long resolve(String by, String note) {
    return open().close(by, note, false);
  }

  /**
   * Accepts those that have a row key, and says how many there were. Later runs do not count the
   * same check's failure on the same key, until one finds the row repaired.
   */
  @CanIgnoreReturnValue
  public long accept(String by, String note) {
    return where(store -> "row_key IS NOT NULL AND NOT accepted AND repaired_at IS NULL")
        .close(by, note, true);
  }

  /** Takes back their resolution or acceptance, and says how many had one. */
  @CanIgnoreReturnValue
  public long reopen() {
    return where(store -> "resolved_at IS NOT NULL AND repaired_at IS NULL")
        .update(session -> "resolved_by = NULL, resolved_at = NULL, note = NULL, accepted = FALSE");
  }

  private long close(String by, String note, boolean accepted) {
    Arguments.check(!by.isBlank(), "say who resolves the violations");
    return update(
        session ->
            "resolved_by = %s, resolved_at = %s, note = %s, accepted = %s"
                .formatted(
                    session.text(Strings.truncate(by, Tables.NAME_BYTES)),
                    session.timestamp(Instant.now()),
                    session.text(Strings.truncate(note, Tables.MESSAGE_BYTES)),
                    accepted));
  }

  private long update(Function<WriteSession, String> assignments) {
    return HistoryStore.use(
        history,
        store -> {
          WriteSession session = store.session();
          return session.execute(
              "UPDATE "
                  + store.errors()
                  + " SET "
                  + assignments.apply(session)
                  + whereClause(store));
        });
  }

  private Violations where(String column, String value) {
    requireNonNull(value, column + " is null");
    return where(store -> column + " = " + store.session().text(value));
  }

  private Violations where(Condition condition) {
    return new Violations(
        history, Stream.concat(conditions.stream(), Stream.of(condition)).toList());
  }

  private String whereClause(HistoryStore store) throws SQLException {
    List<String> all = new ArrayList<>();
    for (Condition condition : conditions) {
      all.add(condition.sql(store));
    }
    return all.isEmpty() ? "" : " WHERE " + String.join(" AND ", all);
  }
}
