package dev.assay.pipeline.internal.db;

import dev.assay.catalog.Table;
import dev.assay.dialect.Statements;
import dev.assay.sql.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Writes to PostgreSQL. */
final class PostgresVendor implements Vendor {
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

  private static final String LOCKED_REMOTE_TABLES =
      """
      SELECT DISTINCT (pg_catalog.pg_identify_object('pg_catalog.pg_class'::regclass, f.ftrelid, 0)).identity
      FROM pg_catalog.pg_locks l
      JOIN pg_catalog.pg_foreign_table f ON f.ftrelid = l.relation
      JOIN pg_catalog.pg_foreign_server s ON s.oid = f.ftserver
      JOIN pg_catalog.pg_foreign_data_wrapper w ON w.oid = s.srvfdw
      WHERE l.pid = pg_catalog.pg_backend_pid() AND w.fdwname <> 'file_fdw'
      ORDER BY 1""";

  private static final String OTHER_READERS =
      """
      SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::pg_catalog.regrole::text END
      FROM pg_catalog.pg_class, pg_catalog.aclexplode(relacl)
      WHERE oid = pg_catalog.to_regclass(?) AND grantee <> relowner AND privilege_type = 'SELECT'""";

  @Override
  public List<StoredColumn> columns(Table table, Link link) throws SQLException {
    return link.statements()
        .list(COLUMNS, StoredColumn::read, link.name(table.name().orElseThrow()));
  }

  @Override
  public Behaviour behaviour(TableName table, Link link) throws SQLException {
    Statements statements = link.statements();
    String name = link.name(table);
    List<Behaviour.Referrer> referrers =
        statements.list(
            REFERRERS,
            row ->
                new Behaviour.Referrer(
                    row.getString(1),
                    row.getString(2),
                    row.getBoolean(3),
                    row.getBoolean(4),
                    row.getBoolean(5)),
            name);
    List<List<String>> keys = Behaviour.keys(statements, UNIQUE_KEYS, name);
    return statements
        .list(
            TRAITS,
            row ->
                new Behaviour(
                    row.getBoolean(1), row.getBoolean(2), row.getBoolean(3), referrers, keys),
            name)
        .get(0);
  }

  @Override
  public void lock(TableName table, Link link) throws SQLException {
    PostgresLocks.lockAll(table, link);
  }

  @Override
  public void tryLock(TableName table, Optional<String> rows, Duration wait, Link link)
      throws SQLException {
    if (rows.isPresent()) {
      PostgresLocks.lockPartitionsOf(table, rows.get(), link);
    } else {
      lock(table, link);
    }
  }

  @Override
  public Optional<Counter> counter(TableName table, StoredColumn column, Link link)
      throws SQLException {
    return PostgresCounters.find(table, column.name(), link);
  }

  @Override
  public String counterAdvice() {
    return "grant SELECT and UPDATE on its sequence so that the load can move it";
  }

  @Override
  public boolean hideFromOthers(TableName table, Link link) throws SQLException {
    String name = link.name(table);
    for (String reader : link.statements().list(OTHER_READERS, row -> row.getString(1), name)) {
      link.execute("REVOKE SELECT ON " + name + " FROM " + reader);
    }
    return true;
  }

  /** Compares stored bytes, which every type has, and which tell 1.0 from 1.00. */
  @Override
  public String updateChanged(Join join, List<Join.Pair> columns) {
    return "%s AND ROW(%s)::record *<> ROW(%s)::record"
        .formatted(
            updateMatches(join, columns),
            Join.list(columns, pair -> join.target() + "." + pair.target()),
            Join.list(columns, pair -> join.staged() + "." + pair.staged()));
  }

  @Override
  public Map<String, String> checkSettings(ZoneId zone) {
    return Map.of("timezone", Vendor.posix(zone), "standard_conforming_strings", "on");
  }

  @Override
  public long scans(TableName table, Link link) throws SQLException {
    return link.statements().list(SCANS, row -> row.getLong(1), link.name(table)).get(0);
  }

  @Override
  public Map<String, String> lockWaitSettings(Duration wait) {
    return Map.of("lock_timeout", Long.toString(wait.toMillis()));
  }

  @Override
  public Optional<Duration> sessionLockLimit(Link link) throws SQLException {
    return PostgresLocks.sessionLimit(link);
  }

  @Override
  public boolean blocksLockHolder(Optional<TableName> wanted, Link link) throws SQLException {
    return PostgresLocks.blocksHolder(wanted, link);
  }

  @Override
  public Optional<String> skipLocked(Link link) {
    return Optional.of("FOR NO KEY UPDATE SKIP LOCKED");
  }

  /** A query that is planned locks all that it would read. Other locks may be the caller's. */
  @Override
  public List<String> remoteTables(TableName table, Link link) throws SQLException {
    String plan =
        String.join(
            "\n",
            link.list(
                "EXPLAIN (VERBOSE, COSTS OFF) SELECT FROM " + link.name(table),
                row -> row.getString(1)));
    return !plan.contains("Foreign Scan")
        ? List.of()
        : remoteTablesRead(link).stream()
            .filter(
                name ->
                    Pattern.compile("(?m)[ (]" + Pattern.quote(name) + "([ )]|$)")
                        .matcher(plan)
                        .find())
            .toList();
  }

  @Override
  public List<String> remoteTablesRead(Link link) throws SQLException {
    return link.list(LOCKED_REMOTE_TABLES, row -> row.getString(1));
  }

  @Override
  public List<String> changeType(String table, StoredColumn column, Link link) {
    String alter =
        "ALTER TABLE %1$s ALTER COLUMN %2$s TYPE %3$s%4$s USING CAST(%2$s AS %3$s)"
            .formatted(table, link.name(column.name()), column.type(), column.collation());
    // HikariCP closes a connection on the SQLSTATE with which a view refuses this.
    return List.of(
        "DO "
            + link.text(
                "BEGIN " + alter + "; EXCEPTION WHEN feature_not_supported THEN NULL; END"));
  }

  @Override
  public boolean hasOtherReaders(TableName table, Link link) throws SQLException {
    return !link.statements().list(OTHER_READERS, row -> 1, link.name(table)).isEmpty();
  }

  @Override
  public Map<String, String> allRowsSettings() {
    return Map.of("row_security", "off");
  }

  @Override
  public String createTemporary(String table, String definition) {
    return "CREATE TEMPORARY TABLE " + table + definition + " ON COMMIT DROP";
  }
}
