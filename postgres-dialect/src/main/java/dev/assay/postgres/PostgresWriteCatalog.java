package dev.assay.postgres;

import static dev.assay.postgres.PostgresSyntax.SYNTAX;

import dev.assay.catalog.Table;
import dev.assay.dialect.Statements;
import dev.assay.sql.TableName;
import dev.assay.write.IdentityCounter;
import dev.assay.write.StoredColumn;
import dev.assay.write.TableTraits;
import dev.assay.write.WriteCatalog;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Reads pg_catalog for a writer. */
record PostgresWriteCatalog(Statements statements) implements WriteCatalog {
  private static final String COLUMNS =
      """
      SELECT a.attname, pg_catalog.format_type(a.atttypid, a.atttypmod),
        CASE WHEN a.attcollation = t.typcollation THEN ''
          ELSE ' COLLATE ' || a.attcollation::pg_catalog.regcollation END,
        pg_catalog.pg_get_expr(d.adbin, d.adrelid),
        CASE WHEN a.attgenerated <> '' THEN 'GENERATED'
          WHEN a.attidentity = 'a' THEN 'STRICT_IDENTITY'
          WHEN a.attidentity = 'd' OR pg_catalog.pg_get_expr(d.adbin, d.adrelid) LIKE 'nextval(%'
            THEN 'IDENTITY'
          ELSE 'PLAIN' END
      FROM pg_catalog.pg_attribute a
      JOIN pg_catalog.pg_type t ON t.oid = a.atttypid
      LEFT JOIN pg_catalog.pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
      WHERE a.attrelid = pg_catalog.to_regclass(?) AND a.attnum > 0 AND NOT a.attisdropped
      ORDER BY a.attnum""";

  /** A write to a table reaches its partitions and heirs, which have triggers and keys too. */
  static final String FAMILY =
      """
      WITH RECURSIVE root AS (SELECT * FROM pg_catalog.pg_class WHERE oid = pg_catalog.to_regclass(?)),
      family AS (
        SELECT oid FROM root
        UNION SELECT inhrelid FROM pg_catalog.pg_inherits JOIN family ON inhparent = family.oid)
      """;

  private static final String TRAITS =
      FAMILY
          + """
          SELECT relkind IN ('r', 'p'), pg_catalog.row_security_active(oid),
            relhasrules OR (relkind = 'r' AND (SELECT count(*) FROM family) > 1) OR EXISTS (
              SELECT FROM pg_catalog.pg_trigger
              WHERE tgrelid IN (SELECT oid FROM family) AND (tgconstraint = 0 OR NOT tgisinternal))
          FROM root""";

  private static final String REFERRERS =
      FAMILY
          + """
          SELECT DISTINCT conrelid::pg_catalog.regclass::text, attname,
            conrelid IN (SELECT oid FROM family), confdeltype IN ('c', 'n', 'd'),
            confupdtype IN ('n', 'd')
          FROM pg_catalog.pg_constraint
          JOIN pg_catalog.pg_attribute ON attrelid = confrelid AND attnum = ANY (confkey)
          WHERE contype = 'f' AND confrelid IN (SELECT oid FROM family)
          ORDER BY 1, 2""";

  private static final String SCANS =
      FAMILY
          + """
          SELECT COALESCE(SUM(pg_catalog.pg_stat_get_xact_numscans(oid)), 0) FROM (
            SELECT oid FROM family
            UNION SELECT indexrelid FROM pg_catalog.pg_index JOIN family ON indrelid = family.oid) scanned""";

  private static final String UNIQUE_KEYS =
      """
      SELECT i.indexrelid, a.attname
      FROM pg_catalog.pg_index i, pg_catalog.unnest(i.indkey) WITH ORDINALITY k (attnum, place),
        pg_catalog.pg_attribute a
      WHERE i.indrelid = pg_catalog.to_regclass(?) AND i.indisunique AND i.indisvalid
        AND i.indpred IS NULL AND i.indexprs IS NULL AND k.place <= i.indnkeyatts
        AND a.attrelid = i.indrelid AND a.attnum = k.attnum
      ORDER BY i.indisprimary DESC, i.indexrelid, k.place""";

  private static final String OTHER_READERS =
      """
      SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::pg_catalog.regrole::text END
      FROM pg_catalog.pg_class, pg_catalog.aclexplode(relacl)
      WHERE oid = pg_catalog.to_regclass(?) AND grantee <> relowner AND privilege_type = 'SELECT'""";

  @Override
  public List<StoredColumn> columns(Table table) throws SQLException {
    return statements.list(COLUMNS, StoredColumn::read, table.name().orElseThrow().sql(SYNTAX));
  }

  @Override
  public TableTraits traits(TableName table) throws SQLException {
    String name = table.sql(SYNTAX);
    List<TableTraits.Referrer> referrers =
        statements.list(
            REFERRERS,
            row ->
                new TableTraits.Referrer(
                    row.getString(1),
                    row.getString(2),
                    row.getBoolean(3),
                    row.getBoolean(4),
                    row.getBoolean(5)),
            name);
    List<List<String>> keys = TableTraits.keys(statements, UNIQUE_KEYS, name);
    return statements
        .list(
            TRAITS,
            row ->
                new TableTraits(
                    row.getBoolean(1), row.getBoolean(2), row.getBoolean(3), referrers, keys),
            name)
        .get(0);
  }

  @Override
  public Optional<IdentityCounter> counter(TableName table, StoredColumn column)
      throws SQLException {
    return PostgresCounters.find(table, column.name(), statements);
  }

  @Override
  public boolean hideFromOthers(TableName table) throws SQLException {
    String name = table.sql(SYNTAX);
    for (String reader : statements.list(OTHER_READERS, row -> row.getString(1), name)) {
      statements.execute("REVOKE SELECT ON " + name + " FROM " + reader);
    }
    return true;
  }

  @Override
  public long scans(TableName table) throws SQLException {
    return statements.list(SCANS, row -> row.getLong(1), table.sql(SYNTAX)).get(0);
  }

  /** A query that is planned locks all that it would read. Other locks may be the caller's. */
  @Override
  public List<String> remoteTables(TableName table) throws SQLException {
    String plan =
        String.join(
            "\n",
            statements.rows(
                "EXPLAIN (VERBOSE, COSTS OFF) SELECT FROM " + table.sql(SYNTAX),
                row -> row.getString(1)));
    return plan.contains("Foreign Scan")
        ? ForeignTables.inPlan(remoteTablesRead(), plan)
        : List.of();
  }

  @Override
  public List<String> remoteTablesRead() throws SQLException {
    return ForeignTables.locked(statements);
  }

  @Override
  public boolean hasOtherReaders(TableName table) throws SQLException {
    return !statements.list(OTHER_READERS, row -> 1, table.sql(SYNTAX)).isEmpty();
  }

  @Override
  public List<View> views(String names) throws SQLException {
    return statements.rows(
        "SELECT schemaname, viewname, definition FROM pg_catalog.pg_views WHERE LOWER(viewname) IN (%s) AND schemaname NOT IN ('pg_catalog', 'information_schema')"
            .formatted(names),
        View::read);
  }

  @Override
  public String sessionId() {
    return "pg_backend_pid()";
  }

  @Override
  public boolean hasUncommittedWork() throws SQLException {
    return statements
        .list("SELECT pg_catalog.txid_current_if_assigned() IS NOT NULL", row -> row.getBoolean(1))
        .get(0);
  }
}
