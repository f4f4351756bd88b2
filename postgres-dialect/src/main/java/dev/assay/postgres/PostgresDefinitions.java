package dev.assay.postgres;

import static dev.assay.postgres.PostgresSyntax.SYNTAX;

import dev.assay.catalog.Key;
import dev.assay.catalog.TableDefinition;
import dev.assay.dialect.Statements;
import dev.assay.sql.TableName;
import dev.assay.sql.Token;
import dev.assay.util.Lists;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Reads a table's keys, CHECK constraints and comments from pg_catalog. */
record PostgresDefinitions(Statements statements) {
  /** The names of a relation's columns, from an array of their numbers. */
  private static final String NAMES =
      """
      ARRAY(SELECT CAST(a.attname AS text)
        FROM pg_catalog.unnest(%s) WITH ORDINALITY AS part (attnum, place)
        JOIN pg_catalog.pg_attribute a ON a.attrelid = %s AND a.attnum = part.attnum
        ORDER BY part.place)""";

  /** A partitioned table's keys cover its partitions, but no key covers a table that inherits. */
  private static final String HAS_HEIRS =
      """
      WHEN t.relkind = 'r' AND EXISTS (SELECT FROM pg_catalog.pg_inherits WHERE inhparent = t.oid)
          THEN 'does not cover the tables that inherit from this one'""";

  /** An index lists its INCLUDE columns after those of its key. */
  private static final String KEY_NUMBERS = "(CAST(i.indkey AS int2[]))[0:i.indnkeyatts - 1]";

  /** An index on an expression is no key of columns. */
  private static final String UNIQUE_KEYS =
      """
      SELECT x.relname, i.indisprimary, %s,
        CASE WHEN NOT i.indisvalid THEN 'is an invalid index'
          WHEN i.indpred IS NOT NULL THEN 'is a partial index'
          WHEN i.indisexclusion THEN 'forbids only overlaps'
          WHEN EXISTS (SELECT FROM pg_catalog.generate_series(0, i.indnkeyatts - 1) AS part
              JOIN pg_catalog.pg_attribute a ON a.attrelid = t.oid AND a.attnum = i.indkey[part]
              JOIN pg_catalog.pg_collation c ON c.oid = a.attcollation
              WHERE NOT c.collisdeterministic AND c.oid <> i.indcollation[part])
            THEN 'compares by another collation than its column'
          %s END
      FROM pg_catalog.pg_index i
      JOIN pg_catalog.pg_class x ON x.oid = i.indexrelid
      JOIN pg_catalog.pg_class t ON t.oid = i.indrelid
      WHERE t.oid = pg_catalog.to_regclass(?) AND i.indisunique AND i.indexprs IS NULL
      ORDER BY x.relname"""
          .formatted(NAMES.formatted(KEY_NUMBERS, "t.oid"), HAS_HEIRS);

  /**
   * A key to or from a partitioned table has a copy for each partition, with its own triggers. Keys
   * that only a partition declares are listed too: before PostgreSQL 11 there was no other way.
   */
  private static final String FOREIGN_KEYS =
      """
      WITH RECURSIVE family (oid, root) AS (
        SELECT oid, oid FROM pg_catalog.pg_class WHERE oid = pg_catalog.to_regclass(?)
        UNION SELECT inhrelid, root FROM pg_catalog.pg_inherits JOIN family ON inhparent = family.oid)
      SELECT k.conname, %s, n.nspname, p.relname, %s,
        CASE WHEN k.conrelid <> t.oid THEN 'is declared on a partition only'
          WHEN NOT k.convalidated THEN 'is NOT VALID'
          WHEN (SELECT indisexclusion FROM pg_catalog.pg_index WHERE indexrelid = k.conindid)
            THEN 'refers to a period'
          WHEN EXISTS (
              WITH RECURSIVE copies (oid) AS (SELECT k.oid
                UNION SELECT c.oid FROM pg_catalog.pg_constraint c JOIN copies ON c.conparentid = copies.oid)
              SELECT FROM pg_catalog.pg_trigger JOIN copies ON tgconstraint = copies.oid
              WHERE tgenabled IN ('D', 'R'))
            THEN 'has its triggers disabled'
          %s END
      FROM family
      JOIN pg_catalog.pg_class t ON t.oid = family.root
      JOIN pg_catalog.pg_constraint k ON k.conrelid = family.oid AND k.contype = 'f'
      JOIN pg_catalog.pg_class p ON p.oid = k.confrelid
      JOIN pg_catalog.pg_namespace n ON n.oid = p.relnamespace
      WHERE NOT EXISTS (SELECT FROM pg_catalog.pg_constraint original
        WHERE original.oid = k.conparentid AND original.conrelid IN (SELECT oid FROM family))
      ORDER BY k.conrelid <> t.oid, k.conname"""
          .formatted(
              NAMES.formatted("k.conkey", "k.conrelid"),
              NAMES.formatted("k.confkey", "p.oid"),
              HAS_HEIRS);

  /** The table's own constraints, and those of its columns' domains. */
  private static final String CHECKS =
      """
      SELECT conname, pg_catalog.pg_get_expr(conbin, conrelid), NULL FROM pg_catalog.pg_constraint
      WHERE conrelid = pg_catalog.to_regclass(?) AND contype = 'c'
      UNION ALL
      SELECT conname, pg_catalog.pg_get_expr(conbin, 0), attname
      FROM pg_catalog.pg_attribute JOIN pg_catalog.pg_constraint ON contypid = atttypid
      WHERE attrelid = pg_catalog.to_regclass(?) AND contype = 'c' AND NOT attisdropped
      ORDER BY 1, 3""";

  private static final String COMMENTS =
      """
      SELECT COALESCE(attname, ''), description FROM pg_catalog.pg_description
      LEFT JOIN pg_catalog.pg_attribute ON attrelid = objoid AND attnum = objsubid
      WHERE objoid = pg_catalog.to_regclass(?) AND classoid = pg_catalog.to_regclass('pg_catalog.pg_class')""";

  /** A table that inherits and adds no column is a partition in the old style. */
  private static final String TABLES =
      """
      SELECT n.nspname, c.relname
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE NOT c.relispartition
        AND (NOT EXISTS (SELECT FROM pg_catalog.pg_inherits WHERE inhrelid = c.oid)
          OR EXISTS (SELECT FROM pg_catalog.pg_attribute
            WHERE attrelid = c.oid AND attnum > 0 AND attinhcount = 0 AND NOT attisdropped))""";

  private static final String IN_SCHEMA =
      " AND c.relkind IN ('r', 'p', 'f') AND pg_catalog.lower(n.nspname) = pg_catalog.lower(CAST(? AS name))";

  /** Only PostgreSQL can name a schema pg_something. An extension's tables are no user's either. */
  private static final String OF_USERS =
      """
       AND c.relkind IN ('r', 'p', 'f', 'v', 'm')
        AND NOT pg_catalog.starts_with(n.nspname, 'pg_') AND n.nspname <> 'information_schema'
        AND c.oid NOT IN (SELECT objid FROM pg_catalog.pg_depend
          WHERE classid = 'pg_catalog.pg_class'::regclass AND deptype = 'e')\
      """;

  TableDefinition read(TableName table) throws SQLException {
    String name = table.sql(SYNTAX);
    return TableDefinition.of(
        Lists.plus(
            statements.list(UNIQUE_KEYS, PostgresDefinitions::unique, name),
            statements.list(FOREIGN_KEYS, PostgresDefinitions::foreign, name)),
        statements.list(CHECKS, PostgresDefinitions::check, name, name),
        statements.list(COMMENTS, row -> Map.entry(row.getString(1), row.getString(2)), name));
  }

  List<TableName> tables(String schema) throws SQLException {
    return statements.list(TABLES + IN_SCHEMA, PostgresDefinitions::name, schema);
  }

  List<TableName> tablesAndViews() throws SQLException {
    return statements.list(TABLES + OF_USERS, PostgresDefinitions::name);
  }

  private static TableName name(ResultSet row) throws SQLException {
    return TableName.of(row.getString(1), row.getString(2));
  }

  private static Key unique(ResultSet row) throws SQLException {
    return Key.unique(row.getString(1), row.getBoolean(2), names(row, 3))
        .withFlaw(row.getString(4));
  }

  private static Key foreign(ResultSet row) throws SQLException {
    TableName parent = TableName.of(row.getString(3), row.getString(4));
    return Key.foreign(row.getString(1), names(row, 2), parent, names(row, 5))
        .withFlaw(row.getString(6));
  }

  /** A domain's constraint calls its column VALUE. */
  private static TableDefinition.CheckConstraint check(ResultSet row) throws SQLException {
    String sql = row.getString(2);
    String column = row.getString(3);
    StringBuilder named = new StringBuilder();
    int copied = 0;
    for (Token token : SYNTAX.lexicon().tokens(sql)) {
      if (column != null && token.text().equals("VALUE")) {
        named.append(sql, copied, token.start()).append(SYNTAX.name(column));
        copied = token.end();
      }
    }
    return new TableDefinition.CheckConstraint(row.getString(1), named + sql.substring(copied));
  }

  private static List<String> names(ResultSet row, int column) throws SQLException {
    return List.of((String[]) row.getArray(column).getArray());
  }
}
