package dev.assay.postgres;

import dev.assay.dialect.Statements;
import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * Detects a table that was altered or truncated after the snapshot was taken. PostgreSQL reads rows
 * as of the snapshot, but structure as it is now. So a statement that waited for a loader's lock
 * sees a truncated table as empty, a new column as NULL, and a dropped partition not at all.
 *
 * <p>The relations that a transaction has read are those that it has locked, behind views and in
 * the caller's own SQL too. Queries on the catalog show the snapshot, in which a row's {@code xmax}
 * names the transaction that has since replaced it. Functions such as {@code pg_relation_filenode}
 * show the present.
 */
final class StaleSnapshot {
  /** Built-in relations have lower numbers. */
  private static final String LOCKED =
      "l.pid = pg_catalog.pg_backend_pid() AND l.relation >= 16384";

  /** The oldest transaction that the snapshot cannot see. An age compares across wraparound. */
  private static final String HORIZON =
      "pg_catalog.age(pg_catalog.pg_snapshot_xmin(pg_catalog.pg_current_snapshot())::xid)";

  /**
   * The quick first test: a catalog row is missing from the snapshot, or was touched since. At
   * lower isolation levels, each statement takes its snapshot once it has its locks.
   */
  private static final String TOUCHED =
      """
      SELECT FROM pg_catalog.pg_locks l
      WHERE pg_catalog.current_setting('transaction_isolation') IN ('repeatable read', 'serializable')
        AND %s AND (%s < (
        SELECT min(pg_catalog.age(touched.xmax))
        FROM pg_catalog.pg_class c, LATERAL (
          SELECT c.xmax
          UNION ALL SELECT xmax FROM pg_catalog.pg_namespace WHERE oid = c.relnamespace
          UNION ALL SELECT xmax FROM pg_catalog.pg_attribute WHERE attrelid = c.oid AND attnum > 0
          UNION ALL SELECT xmax FROM pg_catalog.pg_inherits WHERE inhparent = c.oid AND c.relhassubclass
          UNION ALL SELECT xmax FROM pg_catalog.pg_rewrite WHERE ev_class = c.oid AND c.relhasrules) touched
        WHERE c.oid = l.relation)) IS NOT TRUE"""
          .formatted(LOCKED, HORIZON);

  private static final String QUICK =
      "SELECT EXISTS (" + TOUCHED + "), EXISTS (SELECT FROM pg_catalog.pg_foreign_table)";

  /** Whether another transaction has replaced or deleted the row {@code r}, and committed. */
  private static final String SUPERSEDED =
      """
      CASE WHEN pg_catalog.age(r.xmax) <= %1$s THEN 'committed' = pg_catalog.txid_status(
        pg_catalog.txid_snapshot_xmin(pg_catalog.txid_current_snapshot()) + %1$s - pg_catalog.age(r.xmax)) END"""
          .formatted(HORIZON);

  /**
   * A GRANT replaces a row of pg_class, so what matters is compared with the present. The row from
   * before a GRANT can hide the caller's own newer one, so relispartition and relnatts are no use.
   */
  private static final String SAME_RELATION =
      """
      SELECT FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE c.oid = l.relation
        AND c.relfilenode = coalesce(pg_catalog.pg_relation_filenode(c.oid), 0)
        AND c.relname = live.object_names[2]
        AND (c.relpersistence = 't' OR n.nspname = live.object_names[1])
        AND (coalesce(pg_catalog.pg_partition_root(c.oid), c.oid) = c.oid
          OR EXISTS (SELECT FROM pg_catalog.pg_inherits WHERE inhrelid = c.oid OFFSET 0))
        AND %s IS NULL"""
          .formatted(
              presentName(
                  "1 + (SELECT count(*)::int FROM pg_catalog.pg_attribute WHERE attrelid = c.oid AND attnum > 0)"));

  /**
   * No function shows a column's present type, constraints or parents. So any change counts, unless
   * it may be a GRANT: the column keeps its name, and had or now has privileges of its own.
   */
  private static final String CHANGED_COLUMN =
      """
      SELECT FROM pg_catalog.pg_attribute r
      WHERE r.attrelid = l.relation AND r.attnum > 0 AND CASE WHEN %s THEN
        r.attname IS DISTINCT FROM %s OR (r.attacl IS NULL AND NOT EXISTS (
          SELECT FROM pg_catalog.pg_roles u, pg_catalog.unnest('{SELECT,INSERT,UPDATE,REFERENCES}'::text[]) p
          WHERE pg_catalog.has_column_privilege(u.oid, r.attrelid, r.attnum, p)
            AND NOT pg_catalog.has_table_privilege(u.oid, r.attrelid, p))) END"""
          .formatted(SUPERSEDED, presentName("r.attnum"));

  /** Nothing but a change of structure replaces these rows. */
  private static final String CHANGED_DEFINITION =
      """
      SELECT FROM (
        SELECT xmax FROM pg_catalog.pg_inherits WHERE inhparent = l.relation
        UNION ALL SELECT xmax FROM pg_catalog.pg_rewrite WHERE ev_class = l.relation) r
      WHERE %s"""
          .formatted(SUPERSEDED);

  private static final String CHANGED =
      """
      SELECT FROM pg_catalog.pg_locks l,
        pg_catalog.pg_identify_object_as_address('pg_catalog.pg_class'::regclass, l.relation, 0) live
      WHERE %s AND live.type IN ('table', 'view', 'materialized view', 'foreign table')
        AND (NOT EXISTS (%s OFFSET 0)
          OR EXISTS (%s OFFSET 0)
          OR EXISTS (%s OFFSET 0))"""
          .formatted(LOCKED, SAME_RELATION, CHANGED_COLUMN, CHANGED_DEFINITION);

  private StaleSnapshot() {}

  /**
   * What the catalog says.
   *
   * @param isStale whether the structure of a relation that this transaction has read is not the
   *     snapshot's
   * @param hasForeignTables whether the database has any, which costs no round trip to learn here
   */
  record Answer(boolean isStale, boolean hasForeignTables) {}

  static Answer test(Statements statements) throws SQLException {
    Answer quick =
        statements.list(QUICK, row -> new Answer(row.getBoolean(1), row.getBoolean(2))).get(0);
    return new Answer(quick.isStale() && hasRows(CHANGED, statements), quick.hasForeignTables());
  }

  private static boolean hasRows(String query, Statements statements) throws SQLException {
    return !statements.list(query, ResultSet::getRow).isEmpty();
  }

  /** The name that a column of the locked relation has now, or NULL if it has never existed. */
  private static String presentName(String number) {
    return "(pg_catalog.pg_identify_object_as_address('pg_catalog.pg_class'::regclass, l.relation, "
        + number
        + ")).object_names[3]";
  }
}
