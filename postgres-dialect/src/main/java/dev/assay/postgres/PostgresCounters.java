package dev.assay.postgres;

import static dev.assay.postgres.PostgresSyntax.SYNTAX;

import dev.assay.dialect.Statements;
import dev.assay.sql.TableName;
import dev.assay.write.IdentityCounter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.OptionalLong;

/** Finds and advances the sequence of an identity column on PostgreSQL. */
final class PostgresCounters {
  /** The sequence of an identity, or the one that a default calls. */
  private static final String SEQUENCE =
      """
      SELECT s.seqrelid::pg_catalog.regclass::text, s.seqincrement,
        CASE WHEN s.seqincrement > 0 THEN s.seqmax ELSE s.seqmin END,
        pg_catalog.has_sequence_privilege(s.seqrelid, 'SELECT')
          AND pg_catalog.has_sequence_privilege(s.seqrelid, 'UPDATE'),
        CASE WHEN pg_catalog.has_sequence_privilege(s.seqrelid, 'SELECT, USAGE')
          THEN NULLIF(pg_catalog.pg_sequence_last_value(s.seqrelid), s.seqmax) END
      FROM pg_catalog.pg_attribute a, pg_catalog.pg_sequence s
      WHERE a.attrelid = pg_catalog.to_regclass(?) AND a.attname = ?
        AND NOT s.seqcycle AND s.seqrelid IN (
          SELECT objid FROM pg_catalog.pg_depend
          WHERE refobjid = a.attrelid AND refobjsubid = a.attnum AND deptype = 'i'
          UNION ALL
          SELECT p.refobjid FROM pg_catalog.pg_attrdef d JOIN pg_catalog.pg_depend p
            ON p.classid = d.tableoid AND p.objid = d.oid
          WHERE d.adrelid = a.attrelid AND d.adnum = a.attnum)""";

  private PostgresCounters() {}

  static Optional<IdentityCounter> find(TableName table, String column, Statements statements)
      throws SQLException {
    return statements
        .list(SEQUENCE, row -> read(row, statements), table.sql(SYNTAX), column)
        .stream()
        .findFirst();
  }

  private static IdentityCounter read(ResultSet row, Statements statements) throws SQLException {
    String sequence = row.getString(1);
    long step = row.getLong(2);
    IdentityCounter.Mover mover =
        top -> {
          statements.execute(advance(sequence, step, top));
          return true;
        };
    return new IdentityCounter(
        step > 0,
        row.getObject(5) == null
            ? OptionalLong.empty()
            : OptionalLong.of(row.getLong(5) + Long.signum(step)),
        row.getLong(3),
        row.getBoolean(4) ? Optional.of(mover) : Optional.empty(),
        "grant SELECT and UPDATE on its sequence so that the load can move it");
  }

  /** By whole steps and never back, in one statement since others may be drawing numbers. */
  private static String advance(String sequence, long step, long top) {
    return """
        SELECT pg_catalog.setval(tableoid, %3$s - (%3$s - last_value) %% %2$s)
        FROM %1$s WHERE last_value %4$s %3$s - CASE WHEN is_called THEN %2$s ELSE 0 END"""
        .formatted(sequence, step, top, step > 0 ? "<=" : ">=");
  }
}
