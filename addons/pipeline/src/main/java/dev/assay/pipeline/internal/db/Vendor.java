package dev.assay.pipeline.internal.db;

import dev.assay.AssayException;
import dev.assay.catalog.Table;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Transactions;
import dev.assay.sql.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How one database is written to. The defaults are what PostgreSQL and Redshift share. */
public sealed interface Vendor permits PostgresVendor, RedshiftVendor, H2Vendor {

  static Vendor of(Dialect dialect) {
    return switch (dialect.name()) {
      case "PostgreSQL" -> new PostgresVendor();
      case "Redshift" -> new RedshiftVendor();
      case "H2" -> new H2Vendor();
      default ->
          throw new AssayException(
              "loads and history work on PostgreSQL, Redshift and H2, not on " + dialect.name());
    };
  }

  List<StoredColumn> columns(Table table, Link link) throws SQLException;

  Behaviour behaviour(TableName table, Link link) throws SQLException;

  /** Makes what {@link #lock} needs. */
  default void prepareLock(TableName table, Link link) throws SQLException {}

  /** Waits for other publishers, and keeps them out until the transaction ends. */
  void lock(TableName table, Link link) throws SQLException;

  /**
   * As {@link #lock(TableName, Link)}, in one try of a {@link LockWait}.
   *
   * @param rows a condition on the only rows that the load reads or writes, if there is one
   */
  default void tryLock(TableName table, Optional<String> rows, Duration wait, Link link)
      throws SQLException {
    lock(table, link);
  }

  /** Whether this transaction has locked the table. Asked only without READ COMMITTED. */
  default boolean holdsLock(TableName table, Link link) throws SQLException {
    return false;
  }

  /** The lasting tables that this transaction has written. Asked only without savepoints. */
  default List<String> writtenTables(Link link) throws SQLException {
    return List.of();
  }

  /** What numbers an identity column, unless it is meant to give a number twice. */
  Optional<Counter> counter(TableName table, StoredColumn column, Link link) throws SQLException;

  /** What to do about a counter that cannot be moved. */
  String counterAdvice();

  /** A query for the schema, name and definition of the views whose lower-case names are listed. */
  default String views(String names) {
    return "SELECT schemaname, viewname, definition FROM pg_catalog.pg_views WHERE LOWER(viewname) IN (%s) AND schemaname NOT IN ('pg_catalog', 'information_schema')"
        .formatted(names);
  }

  /** A count that grows whenever this transaction reads the table, if the database keeps one. */
  default long scans(TableName table, Link link) throws SQLException {
    return 0;
  }

  /** The settings under which a statement waits only so long for a lock. */
  default Map<String, String> lockWaitSettings(Duration wait) {
    return Map.of();
  }

  /** Whether a statement gave up waiting for a lock, where that has no SQLSTATE 55P03. */
  default boolean isLockTimeout(SQLException failure) {
    return false;
  }

  /** Whether the driver clears an interrupt while it waits for a lock, and waits on. */
  default boolean swallowsInterrupts() {
    return false;
  }

  /** The longest that a try at a lock may keep others waiting, by default. */
  default Duration longestLockTry() {
    return LockWait.LONG_TRY;
  }

  /** How long the session's own settings let a statement wait for a lock. */
  default Optional<Duration> sessionLockLimit(Link link) throws SQLException {
    return Optional.empty();
  }

  /**
   * Whether this transaction is waited for by one that it would wait for. The database does not see
   * such a deadlock while one side waits in short tries.
   */
  default boolean blocksLockHolder(Optional<TableName> wanted, Link link) throws SQLException {
    return false;
  }

  /** The clause with which a query locks its rows, and leaves out those that others have locked. */
  default Optional<String> skipLocked(Link link) throws SQLException {
    return Optional.empty();
  }

  /** The tables of other servers that reading this one reaches, quoted. */
  default List<String> remoteTables(TableName table, Link link) throws SQLException {
    return List.of();
  }

  /** The tables of other servers that this transaction has read, quoted. */
  default List<String> remoteTablesRead(Link link) throws SQLException {
    return List.of();
  }

  /**
   * Whether a reader who waits for a row finds it, after it has been deleted and inserted again.
   */
  default boolean findsReinsertedRows() {
    return true;
  }

  /**
   * Deletes all but one of the target's rows of each staged key, unless {@link
   * #findsReinsertedRows}.
   */
  default long deleteSurplus(Join join, Link link) throws SQLException {
    return 0;
  }

  /**
   * Updates the rows of a table that match a row of a query, which goes by the name {@code source}.
   */
  default String updateFrom(String table, String query, String on, String assignments) {
    return "UPDATE %s SET %s FROM (%s) AS source WHERE %s".formatted(table, assignments, query, on);
  }

  /** Gives a column another type, which holds all its values, unless a view depends on it. */
  List<String> changeType(String table, StoredColumn column, Link link);

  /** Whether users besides its owner may have been granted a table. */
  boolean hasOtherReaders(TableName table, Link link) throws SQLException;

  /** An expression for the number of this session. */
  default String sessionId() {
    return "pg_backend_pid()";
  }

  /** Keeps default privileges from showing a new table to others, or says that it cannot. */
  default boolean hideFromOthers(TableName table, Link link) throws SQLException {
    return !hasOtherReaders(table, link);
  }

  /** Whether a transaction can see what others committed after its first statement. */
  default boolean hasReadCommitted() {
    return true;
  }

  /** Whether a lasting table can be created without a commit. */
  default boolean hasTransactionalDdl() {
    return true;
  }

  default boolean hasIndexes() {
    return true;
  }

  /** Whether {@link #lock} needs no table of Assay's. */
  default boolean hasTableLocks() {
    return true;
  }

  /** Readies a temporary table to be joined by columns that are unique. */
  default void prepareJoin(String table, String columns, Link link) throws SQLException {}

  /** Whether running the transaction again may succeed. */
  default boolean isConflict(SQLException failure) {
    return "40001".equals(failure.getSQLState()) || "40P01".equals(failure.getSQLState());
  }

  /** The settings under which a check's SQL means what it meant to the validator. */
  Map<String, String> checkSettings(ZoneId zone);

  /** The settings under which a query fails where it would skip hidden rows. */
  default Map<String, String> allRowsSettings() {
    return Map.of();
  }

  default String setting(String name, Link link) throws SQLException {
    return link.statements().list("SHOW " + name, row -> row.getString(1)).get(0);
  }

  /** The statement that changes a setting, for this transaction where that is possible. */
  default String assignment(String name, String value, Link link) {
    return "SET LOCAL " + name + " TO " + link.text(value);
  }

  /** Creates a table that only this session sees. The definition may be empty, for an AS. */
  String createTemporary(String table, String definition);

  /** Drops a temporary table, if it exists, without a commit. */
  default void dropTemporary(String table, Link link) throws SQLException {
    link.execute("DROP TABLE IF EXISTS " + table);
  }

  default String analyze(String table) {
    return "ANALYZE " + table;
  }

  default Optional<String> vacuum(String table) {
    return Optional.of("VACUUM " + table);
  }

  /** The first so many characters of a text. */
  default String left(String text, int characters) {
    return "LEFT(" + text + ", " + characters + ")";
  }

  /** What can follow FROM, for the staged rows whose key the target lacks. */
  default String unmatched(Join join) {
    return join.staged() + " WHERE NOT " + join.isMatched();
  }

  default String deleteMatches(Join join) {
    return "DELETE FROM " + join.target() + " USING " + join.staged() + " WHERE " + join.on();
  }

  default String updateMatches(Join join, List<Join.Pair> columns) {
    return "UPDATE %s SET %s FROM %s WHERE %s"
        .formatted(
            join.target(),
            Join.list(columns, pair -> pair.target() + " = " + join.staged() + "." + pair.staged()),
            join.staged(),
            join.on());
  }

  /**
   * As {@link #updateMatches}, but firing no trigger for a row that stays as it is, if possible.
   */
  default String updateChanged(Join join, List<Join.Pair> columns) {
    return updateMatches(join, columns);
  }

  /** The zone as the PostgreSQL family spells it. */
  static String posix(ZoneId zone) {
    return new Transactions.Entry(false, zone, Optional.empty(), false).posixZone();
  }
}
