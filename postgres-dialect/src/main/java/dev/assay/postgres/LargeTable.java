package dev.assay.postgres;

import dev.assay.catalog.Table;
import dev.assay.dialect.Statements;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * What the rewrites need to know about a table that is large enough for them to pay. Views, foreign
 * tables and parents by inheritance never have these facts: their constraints and row addresses
 * cannot be trusted.
 *
 * @param fitsInCache whether a second pass would be served from memory
 * @param showsRowLocators whether the user may read the system columns that hold a row's address
 * @param enforcesNotNull false if a NOT NULL constraint is not yet validated
 * @param uniqueKeys the columns of each unique index that holds for every row at every moment
 */
record LargeTable(
    long bytes,
    boolean fitsInCache,
    boolean showsRowLocators,
    boolean enforcesNotNull,
    List<List<String>> uniqueKeys)
    implements Table.Facts {
  /**
   * A partition's size is estimated from statistics, since measuring it would wait for its lock. So
   * would pg_partition_tree.
   */
  private static final String STORAGE =
      """
      WITH RECURSIVE tree (root, oid) AS (
        SELECT root::oid, root::oid FROM pg_catalog.to_regclass(?) root
        UNION ALL SELECT root, inhrelid FROM tree JOIN pg_catalog.pg_inherits ON inhparent = tree.oid)
      SELECT sum(CASE WHEN c.oid = root THEN pg_catalog.pg_relation_size(c.oid) ELSE GREATEST(
          c.relpages * pg_catalog.current_setting('block_size')::bigint,
          pg_catalog.pg_stat_get_live_tuples(c.oid) * 32) END),
        pg_catalog.pg_size_bytes(pg_catalog.current_setting('effective_cache_size')),
        pg_catalog.has_table_privilege(root, 'SELECT'),
        NOT bool_or(EXISTS (SELECT FROM pg_catalog.pg_constraint
          WHERE conrelid = c.oid AND contype = 'n' AND NOT convalidated))
      FROM tree JOIN pg_catalog.pg_class c ON c.oid = tree.oid
      GROUP BY root
      HAVING bool_and(c.relkind = 'p' OR (c.relkind IN ('r', 'm') AND NOT c.relhassubclass))""";

  private static final String UNIQUE_KEYS =
      """
      SELECT array_agg(a.attname::text)
      FROM pg_catalog.pg_index i
      CROSS JOIN generate_series(0, i.indnkeyatts - 1) part
      JOIN pg_catalog.pg_opclass o ON o.oid = i.indclass[part]
      JOIN pg_catalog.pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[part]
      WHERE i.indrelid = pg_catalog.to_regclass(?)
        AND i.indisunique AND i.indisvalid AND i.indimmediate
        AND i.indpred IS NULL AND i.indexprs IS NULL
      GROUP BY i.indexrelid
      HAVING bool_and(o.opcdefault)""";

  static Optional<LargeTable> read(String quotedName, long leastBytes, Statements statements)
      throws SQLException {
    List<List<String>> keys =
        statements.list(
            UNIQUE_KEYS, row -> List.of((String[]) row.getArray(1).getArray()), quotedName);
    return statements
        .list(
            STORAGE,
            row ->
                new LargeTable(
                    row.getLong(1),
                    row.getLong(1) <= row.getLong(2),
                    row.getBoolean(3),
                    row.getBoolean(4),
                    keys),
            quotedName)
        .stream()
        .filter(table -> table.bytes() >= leastBytes)
        .findFirst();
  }

  static Optional<LargeTable> of(Table table) {
    return table.facts() instanceof LargeTable large ? Optional.of(large) : Optional.empty();
  }
}
