package dev.assay.history.store;

import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.catalog.CheckException;
import dev.assay.history.session.Strings;
import dev.assay.history.session.WriteSession;
import dev.assay.pipeline.history.Subject;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The items that earlier runs listed for one check, held against the rows that fail it now. */
final class ViolationMatcher {
  /** Open or accepted: an item that a run keeps up to date. */
  static final String IS_LIVE = "(resolved_at IS NULL OR accepted = TRUE)";

  /** A row of the violations table. */
  record Item(String id, Subject subject, boolean isAccepted, ViolationBatch.Key key) {
    static Item read(ResultSet row) throws SQLException {
      return new Item(
          row.getString(1),
          "STAGED".equals(row.getString(2)) ? Subject.STAGED : Subject.TABLE,
          row.getBoolean(3),
          new ViolationBatch.Key(Optional.ofNullable(row.getString(4)), row.getLong(5)));
    }
  }

  /**
   * What a run found of the items.
   *
   * @param seen those whose rows still fail
   * @param repaired those whose rows it could see, and found good or gone
   */
  record Found(List<Item> seen, List<Item> repaired) {
    static final Found NOTHING = new Found(List.of(), List.of());

    /** The failing rows that have an open item. */
    long stillOpen() {
      return rows(seen, item -> true) - rows(seen, Item::isAccepted);
    }

    boolean hasDuplicates() {
      return stillOpen() < seen.stream().filter(item -> !item.isAccepted()).count();
    }
  }

  private static final String ITEM =
      "SELECT validation_id, subject, accepted, row_key, occurrence ";

  private final HistoryStore store;
  private final WriteSession session;
  private final AuditedCheck check;
  private final Audit audit;
  private final ExpectationResult result;

  ViolationMatcher(HistoryStore store, AuditedCheck check) {
    this.store = store;
    this.session = store.session();
    this.check = check;
    this.audit = check.audit();
    this.result = check.result();
  }

  /** The ids of the checks that have a live item on a table. */
  static Set<String> checksWithItems(HistoryStore store, String table) throws SQLException {
    return Set.copyOf(
        store
            .session()
            .rows(
                "SELECT DISTINCT error_code "
                    + HistoryQueries.from(store, Tables.ERRORS, table)
                    + " AND "
                    + IS_LIVE,
                row -> row.getString(1)));
  }

  /** FROM and WHERE for the items whose keys mean the same rows as this audit's. */
  static String ofKeyedRows(HistoryStore store, Audit audit, ExpectationResult result)
      throws SQLException {
    WriteSession session = store.session();
    return ofCheck(store, audit, result)
        + " AND scope_id = "
        + session.text(audit.historyKey().scope())
        + " AND key_columns = "
        + session.text(audit.keyColumns());
  }

  /** A query for the occurrences of the items that stand for this run's rows without a key. */
  String keylessOccurrences() throws SQLException {
    return "SELECT occurrence " + keyless(check.keylessScope());
  }

  Found compare() throws SQLException {
    if (result.failingRows().isEmpty()) {
      return ofWholeTable();
    } else if (HistoryJudge.foundNoBadRow(result)) {
      return new Found(
          List.of(), audit.canProveRepair(result) ? check.closable(candidates(true)) : List.of());
    } else if (result.violationsSql().isEmpty()) {
      return Found.NOTHING;
    }
    String failing = FailingKeys.of(store, audit, result).stored();
    return session.inZone(audit.zone(), () -> ofRows(failing));
  }

  /** An aggregate or schema check has one item, without a key. */
  private Found ofWholeTable() throws SQLException {
    List<Item> items = session.rows(ITEM + keyless(audit.historyKey().scope()), Item::read);
    if (result.status() == Status.FAILED) {
      return new Found(items, List.of());
    }
    return new Found(List.of(), audit.canProveRepair(result) ? check.closable(items) : List.of());
  }

  private Found ofRows(String failing) throws SQLException {
    String perKey =
        "SELECT row_key, COUNT(*) AS n FROM (%s) AS failing GROUP BY row_key".formatted(failing);
    List<Item> seen = new ArrayList<>(matching(perKey, " AND item.occurrence <= found.n"));
    Set<Item> unseen = new LinkedHashSet<>(check.closable(candidates(false)));
    seen.forEach(unseen::remove);
    if (unseen.isEmpty() && session.count("(" + keylessOccurrences() + ") AS keyless") == 0) {
      return new Found(seen, List.of());
    }
    List<Long> counts =
        session.counts(List.of("COUNT(*)", "COUNT(row_key)"), "(" + failing + ") AS failing");
    long accepted = rows(seen, Item::isAccepted);
    seen.addAll(
        session.rows(
            ITEM
                + keyless(check.keylessScope())
                + " AND occurrence <= "
                + (counts.get(0) - counts.get(1)),
            Item::read));
    seen.forEach(unseen::remove);
    // This connection proves nothing if it misses failing rows that the validator's saw.
    boolean seesAll = counts.get(0) - accepted >= result.failingRows().orElseThrow();
    // A key that has become sensitive is no longer listed, though its row may still fail.
    boolean hidesKeys =
        counts.get(1) == 0 && !audit.suite().orElseThrow().sensitiveColumns().isEmpty();
    unseen.removeIf(item -> hidesKeys && item.key().text().isPresent());
    return new Found(
        seen, seesAll && audit.canProveRepair(result) ? List.copyOf(unseen) : List.of());
  }

  /**
   * The items that are repaired unless their rows fail. A clean table repairs those of every scope.
   */
  private List<Item> candidates(boolean isClean) throws SQLException {
    if (check.sawEveryRow() && isClean) {
      return session.rows(
          ITEM
              + ofCheck(store, audit, result)
              + " AND "
              + IS_LIVE
              + " AND (row_key IS NOT NULL OR subject = '"
              + audit.subject()
              + "')",
          Item::read);
    }
    List<Item> items =
        new ArrayList<>(session.rows(ITEM + keyless(audit.historyKey().scope()), Item::read));
    String keyed = ofKeyedRows(store, audit, result) + " AND row_key IS NOT NULL AND " + IS_LIVE;
    if (check.sawEveryRow()) {
      items.addAll(session.rows(ITEM + keyed, Item::read));
    } else if (session.count("(SELECT 1 AS one " + keyed + " " + session.limit(1) + ") AS any_item")
        > 0) {
      Optional<String> inScope = keysInScope();
      items.addAll(
          inScope.isEmpty()
              ? List.of()
              : session.inZone(audit.zone(), () -> matching(inScope.get(), "")));
    }
    return items;
  }

  /** The outer join makes H2 look items up by key, and not run the query again for each. */
  private List<Item> matching(String keys, String condition) throws SQLException {
    String sql =
        """
        SELECT DISTINCT item.validation_id, item.subject, item.accepted, item.row_key, item.occurrence FROM (%s) AS found
        LEFT JOIN %s AS item ON item.row_key = found.row_key AND table_name = %s AND error_code = %s
          AND scope_id = %s AND key_columns = %s AND %s%s
        WHERE item.validation_id IS NOT NULL"""
            .formatted(
                keys,
                store.errors(),
                session.text(Tables.tableName(audit.table())),
                session.text(check.code()),
                session.text(audit.historyKey().scope()),
                session.text(audit.keyColumns()),
                IS_LIVE,
                condition);
    return session.rows(sql, Item::read);
  }

  /**
   * A query for the row_key of each row that the run looked at, if this connection can read them.
   */
  private Optional<String> keysInScope() throws SQLException {
    if (result.violationsSql().isEmpty()) {
      return Optional.empty();
    }
    Suite suite = audit.suite().orElseThrow();
    String label = session.folded("row_key");
    Validator sameMoment =
        Validator.on(session.connection())
            .withDialect(session.dialect())
            .withVisibleRowsOnly()
            .withClock(Clock.fixed(audit.result().startedAt(), ZoneOffset.UTC));
    try {
      return Optional.of(
          sameMoment.inspect(
              suite.zone(),
              database -> {
                Rows rows = database.rows(suite);
                String key =
                    session.fitted(FailingKeys.key(session, rows.table(), suite), Tables.KEY_BYTES);
                return rows.select(List.of(new Expr.Fragment(key).as(label)))
                    .sql(session.dialect().syntax());
              }));
    } catch (CheckException unreadable) {
      return Optional.empty();
    }
  }

  private static long rows(List<Item> items, Predicate<Item> which) {
    return items.stream().filter(which).map(Item::key).distinct().count();
  }

  private String keyless(String scope) throws SQLException {
    return "%s AND row_key IS NULL AND scope_id = %s AND subject = '%s' AND %s"
        .formatted(ofCheck(store, audit, result), session.text(scope), audit.subject(), IS_LIVE);
  }

  private static String ofCheck(HistoryStore store, Audit audit, ExpectationResult result)
      throws SQLException {
    return HistoryQueries.from(store, Tables.ERRORS, audit.table())
        + " AND error_code = "
        + store.session().text(Strings.truncate(result.id(), Tables.CODE_BYTES));
  }
}
