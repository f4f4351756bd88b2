package dev.assay.postgres;

import static dev.assay.postgres.PostgresSyntax.SYNTAX;
import static java.util.stream.Collectors.joining;

import dev.assay.catalog.CheckException;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Snapshot.Verifier;
import dev.assay.dialect.Statements;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells whether a foreign table was reloaded under a run. A remote query that waits for a TRUNCATE
 * then reads with an older snapshot, in which the new rows are invisible, and nothing local shows
 * that. Such a snapshot can only lack rows, so the tables are counted again in a later one.
 */
final class ForeignTables {
  /** A file has no snapshots and no user. */
  private static final String LOCKED =
      """
      SELECT DISTINCT (pg_catalog.pg_identify_object('pg_catalog.pg_class'::regclass, f.ftrelid, 0)).identity
      FROM pg_catalog.pg_locks l
      JOIN pg_catalog.pg_foreign_table f ON f.ftrelid = l.relation
      JOIN pg_catalog.pg_foreign_server s ON s.oid = f.ftserver
      JOIN pg_catalog.pg_foreign_data_wrapper w ON w.oid = s.srvfdw
      WHERE l.pid = pg_catalog.pg_backend_pid() AND w.fdwname <> 'file_fdw'
      ORDER BY 1""";

  /** One reload after another can empty several snapshots, and an empty table is cheap to count. */
  private static final int LOOKS_AT_AN_EMPTY_TABLE = 8;

  private static final int MOST_NAMED = 10;

  private final Snapshot.Options options;
  private final Statements statements;
  private List<String> read = List.of();
  private Map<String, Long> inEarlierPass = Map.of();

  ForeignTables(Snapshot.Options options, Statements statements) {
    this.options = options;
    this.statements = statements;
  }

  /** The sources are counted in place of a table that the user can read only through them. */
  boolean wereReloaded(List<Source> sources, List<Select> queries, Verifier run)
      throws SQLException {
    read = locked(statements);
    if (!options.ownsTransaction() && !read.isEmpty()) {
      // Some of the locks may be from the caller's own work.
      String plans =
          queries.stream()
              .flatMap(
                  query -> run.ask("EXPLAIN (VERBOSE, COSTS OFF) " + query.sql(SYNTAX)).stream())
              .collect(joining("\n"));
      read = inPlan(read, plans);
    }
    if (!read.isEmpty()) {
      run.note(
          "This covers only the rows that the remote user is shown of the foreign %s %s."
              .formatted(read.size() == 1 ? "table" : "tables", names()));
    }
    Map<String, Long> seen =
        counts(read.stream().map("SELECT COUNT(*) FROM "::concat).toList(), run);
    if (seen.size() < read.size()) {
      seen.putAll(counts(sources.stream().map(ForeignTables::countOf).toList(), run));
    }
    if (!options.ownsTransaction()) {
      requireRows(seen);
      return false;
    }
    Map<String, Long> doubted = new HashMap<>(seen);
    // More rows than a suspect snapshot had: this one is sound, even if the table keeps growing.
    doubted
        .entrySet()
        .removeIf(
            table -> table.getValue() > inEarlierPass.getOrDefault(table.getKey(), Long.MAX_VALUE));
    inEarlierPass = seen;
    return hasMoreRowsLater(doubted, run);
  }

  /** The foreign tables that this transaction has read or planned to, quoted. */
  static List<String> locked(Statements statements) throws SQLException {
    return statements.list(LOCKED, row -> row.getString(1));
  }

  /** Those of the tables that a verbose plan names. */
  static List<String> inPlan(List<String> tables, String plan) {
    return tables.stream()
        .filter(
            table ->
                Pattern.compile("(?m)[ (]" + Pattern.quote(table) + "([ )]|$)")
                    .matcher(plan)
                    .find())
        .toList();
  }

  private static boolean hasMoreRowsLater(Map<String, Long> doubted, Verifier run)
      throws SQLException {
    for (int look = 0; look < LOOKS_AT_AN_EMPTY_TABLE && !doubted.isEmpty(); look++) {
      run.renew();
      for (Map.Entry<String, Long> table : doubted.entrySet()) {
        if (count(table.getKey(), run).orElse(Long.MAX_VALUE) > table.getValue()) {
          return true;
        }
      }
      doubted.values().removeIf(rows -> rows > 0);
    }
    return false;
  }

  /** The remote snapshot lasts as long as the caller's transaction. */
  private void requireRows(Map<String, Long> seen) {
    if (seen.containsValue(0L) && !options.visibleRowsOnly()) {
      throw new CheckException(
          "a foreign table shows no rows, as it would after a remote reload, and a run inside a transaction cannot look again; accept what "
              + names()
              + " shows with withVisibleRowsOnly()");
    }
  }

  private String names() {
    return read.stream().limit(MOST_NAMED).collect(joining(", "))
        + (read.size() > MOST_NAMED ? " and others" : "");
  }

  private static Map<String, Long> counts(List<String> queries, Verifier run) {
    Map<String, Long> counts = new HashMap<>();
    queries.forEach(query -> count(query, run).ifPresent(rows -> counts.put(query, rows)));
    return counts;
  }

  private static Optional<Long> count(String query, Verifier run) {
    return run.ask(query).stream().findFirst().map(Long::valueOf);
  }

  private static String countOf(Source source) {
    return Select.of(List.of(Aggregation.ROWS.of()), source).sql(SYNTAX);
  }
}
