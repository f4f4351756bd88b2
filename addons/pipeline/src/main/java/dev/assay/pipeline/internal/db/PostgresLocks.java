package dev.assay.pipeline.internal.db;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Locks a load's target on PostgreSQL, and tells when waiting for a lock must end. */
final class PostgresLocks {
  /**
   * Plain readers go on. One that locks rows waits before it takes its snapshot, so it finds a row
   * that is deleted and inserted, and never holds a row that the load is about to need.
   */
  private static final String MODE = " IN EXCLUSIVE MODE";

  /** The table, and the partitions that this transaction has planned to read. */
  private static final String PLANNED =
      PostgresVendor.FAMILY
          + """
      SELECT DISTINCT 'ONLY ' || oid::pg_catalog.regclass,
        pg_catalog.has_table_privilege(oid, 'UPDATE, DELETE, TRUNCATE')
          AND pg_catalog.has_schema_privilege(relnamespace, 'USAGE') AND relkind <> 'f'
      FROM family JOIN pg_catalog.pg_class USING (oid)
      JOIN pg_catalog.pg_locks ON relation = oid AND pid = pg_catalog.pg_backend_pid()""";

  private static final String SESSION_LIMIT =
      """
      SELECT MIN(EXTRACT(EPOCH FROM pg_catalog.current_setting(name)::interval) * 1000)::bigint
      FROM pg_catalog.unnest('{lock_timeout,statement_timeout}'::text[]) name
      WHERE pg_catalog.current_setting(name) <> '0'""";

  private static final String BLOCKED_HOLDERS =
      """
      SELECT 1 FROM pg_catalog.pg_locks l JOIN pg_catalog.pg_class c ON c.oid = l.relation
      WHERE l.granted AND c.relpersistence <> 't'
        AND (l.mode = 'AccessExclusiveLock'
          OR (c.oid = pg_catalog.to_regclass(?) AND l.mode <> 'AccessShareLock'))
        AND l.pid IN (SELECT pid FROM pg_catalog.pg_locks WHERE NOT granted
          AND pg_catalog.pg_backend_pid() = ANY (pg_catalog.pg_blocking_pids(pid)))""";

  private PostgresLocks() {}

  static void lockAll(TableName table, Link link) throws SQLException {
    link.execute("LOCK TABLE " + link.name(table) + MODE);
  }

  /** The planner tells which partitions hold the rows. Locking one by name takes a grant on it. */
  static void lockPartitionsOf(TableName table, String rows, Link link) throws SQLException {
    String name = link.name(table);
    link.execute("LOCK TABLE ONLY " + name + MODE);
    link.execute("SELECT FROM " + name + " WHERE " + rows + " LIMIT 0");
    List<Map.Entry<String, Boolean>> planned =
        link.statements()
            .list(PLANNED, row -> Map.entry(row.getString(1), row.getBoolean(2)), name);
    if (planned.stream().allMatch(Map.Entry::getValue)) {
      link.execute(
          planned.stream().map(Map.Entry::getKey).collect(joining(", ", "LOCK TABLE ", MODE)));
    } else {
      lockAll(table, link);
    }
  }

  static Optional<Duration> sessionLimit(Link link) throws SQLException {
    return link.list(SESSION_LIMIT, row -> row.getLong(1)).stream()
        .filter(millis -> millis > 0)
        .map(Duration::ofMillis)
        .findFirst();
  }

  static boolean blocksHolder(Optional<TableName> wanted, Link link) throws SQLException {
    return !link.statements()
        .list(BLOCKED_HOLDERS, row -> 1, wanted.map(link::name).orElse(null))
        .isEmpty();
  }
}
