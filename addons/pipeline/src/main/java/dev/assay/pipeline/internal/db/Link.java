package dev.assay.pipeline.internal.db;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.catalog.MissingTableException;
import dev.assay.catalog.Table;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Problem;
import dev.assay.dialect.Snapshots;
import dev.assay.dialect.Statements;
import dev.assay.dialect.Transactions;
import dev.assay.dialect.Watchdog;
import dev.assay.sql.Expr;
import dev.assay.sql.Printer;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import dev.assay.text.Text;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A connection inside a transaction, with the ways of its database. */
public final class Link implements AutoCloseable {
  private final Statements statements;
  private final Dialect dialect;
  private final Vendor vendor;
  private final Transaction transaction;
  private final Watchdog watchdog;

  Link(Statements statements, Dialect dialect, Transaction transaction, Watchdog watchdog) {
    this.watchdog = watchdog;
    this.statements = statements;
    this.dialect = dialect;
    this.vendor = Vendor.of(dialect);
    this.transaction = transaction;
  }

  public Statements statements() {
    return statements;
  }

  public Connection connection() {
    return statements.connection();
  }

  public Dialect dialect() {
    return dialect;
  }

  public Vendor vendor() {
    return vendor;
  }

  public Transaction transaction() {
    return transaction;
  }

  public Watchdog watchdog() {
    return watchdog;
  }

  /** Why the work must stop, if it must. */
  public Optional<String> stopReason() {
    return watchdog.isCancelled()
        ? Optional.of("it was cancelled")
        : watchdog.expired().map(limit -> "it timed out after " + Text.duration(limit));
  }

  /** Fails as a cancelled statement does, if the watchdog would cancel the next one. */
  public void requireRunning() throws SQLException {
    if (watchdog.isArmed() && watchdog.isStopped()) {
      throw new SQLTimeoutException("stopped", "57014");
    }
  }

  /** Whether the transaction goes on overlooking what others commit after its first query. */
  public boolean keepsOneSnapshot() throws SQLException {
    return connection().getTransactionIsolation() > Connection.TRANSACTION_READ_COMMITTED;
  }

  public String limit(long rows) {
    return dialect.syntax().limit(rows);
  }

  /** What the dialect would let a run read in this transaction. */
  public Snapshots snapshots() {
    Transactions.Entry entry =
        new Transactions.Entry(false, ZoneOffset.UTC, Optional.empty(), false);
    return dialect.transactions().snapshots(entry, statements);
  }

  public boolean hasSavepoints() {
    return dialect.transactions().hasSavepoints();
  }

  /** Runs a statement, and gives the number of rows that it changed. */
  @CanIgnoreReturnValue
  public long execute(String sql) throws SQLException {
    requireRunning();
    return statements.execute(sql);
  }

  /** As {@link #execute}, for a statement that may wait for another transaction's rows. */
  @CanIgnoreReturnValue
  public long write(String sql) throws SQLException {
    requireRunning();
    return vendor.swallowsInterrupts()
        ? statements.executeInterruptibly(sql)
        : statements.execute(sql);
  }

  /** The rows of a query that may hold the caller's SQL. */
  public <T> List<T> list(String sql, Statements.Reader<T> reader) throws SQLException {
    requireRunning();
    return statements.query(
        sql,
        0,
        result -> {
          List<T> rows = new ArrayList<>();
          while (result.next()) {
            rows.add(reader.read(result));
          }
          return rows;
        });
  }

  /** The number of rows in whatever can follow FROM. */
  public long count(String from) throws SQLException {
    return list("SELECT COUNT(*) FROM " + from, row -> row.getLong(1)).get(0);
  }

  /** The values of these counting aggregates over a table, in one pass. */
  public List<Long> counts(List<String> aggregates, String table) throws SQLException {
    return list(
            "SELECT " + String.join(", ", aggregates) + " FROM " + table,
            row -> {
              List<Long> counts = new ArrayList<>();
              for (int i = 1; i <= aggregates.size(); i++) {
                counts.add(row.getLong(i));
              }
              return counts;
            })
        .get(0);
  }

  /**
   * Finds a table as a suite would.
   *
   * @throws MissingTableException naming the nearest tables, if there is no such table
   */
  public StoredTable resolve(TableName name) throws SQLException {
    Table table = dialect.catalog().resolve(name, statements);
    return new StoredTable(table.name().orElseThrow(), table, vendor.columns(table, this));
  }

  /** As {@link #resolve}, for a table that may be missing. */
  public Optional<StoredTable> find(TableName name) throws SQLException {
    try {
      return Optional.of(resolve(name));
    } catch (MissingTableException missing) {
      return Optional.empty();
    }
  }

  /** The columns that a query returns. */
  public Table describe(String query) throws SQLException {
    Source source = new Source.Query(query);
    return new Table(source, dialect.catalog().describe(source, dialect.syntax(), statements));
  }

  /** Runs work that holds a check's SQL, or converts timestamps, in a suite's zone. */
  @CanIgnoreReturnValue
  public <T> T inZone(ZoneId zone, Work<T> work) throws SQLException {
    return under(vendor.checkSettings(zone), work);
  }

  /** Runs work under settings, and puts the former ones back. */
  public <T> T under(Map<String, String> settings, Work<T> work) throws SQLException {
    Map<String, String> former = new HashMap<>();
    // Apart, so that a failure is still explained by the statement that caused it.
    Link aside = new Link(new Statements(connection()), dialect, transaction, watchdog);
    try (Restoring restoring = () -> aside.set(former)) {
      for (String name : settings.keySet()) {
        former.put(name, vendor.setting(name, this));
      }
      set(settings);
      return work.run();
    }
  }

  /**
   * Runs work in which a statement waits at most so long for a lock, where the database can bound
   * that.
   */
  public <T> T waitingAtMost(Duration wait, Work<T> work) throws SQLException {
    return under(vendor.lockWaitSettings(wait), work);
  }

  private interface Restoring extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }

  private void set(Map<String, String> settings) throws SQLException {
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      statements.execute(vendor.assignment(setting.getKey(), setting.getValue(), this));
    }
  }

  /** Why a statement failed, in words that quote no data. */
  public String explain(SQLException failure) {
    if ("25006".equals(failure.getSQLState())) {
      return "the connection is read-only (SQLSTATE 25006)";
    }
    // The advice is for a user who only reads.
    return Problem.of(failure, statements.lastSql(), dialect)
        .message()
        .replaceFirst("; grant SELECT on the table( and USAGE on its schema)?", "");
  }

  public String name(String name) {
    return dialect.syntax().name(name);
  }

  public String name(TableName name) {
    return dialect.syntax().name(name);
  }

  public String names(Collection<String> names) {
    return names.stream().map(this::name).collect(joining(", "));
  }

  /** A name for something new, in the case in which unquoted SQL will look for it. */
  public String folded(String name) throws SQLException {
    return connection().getMetaData().storesUpperCaseIdentifiers() && name.matches("[a-z0-9_]+")
        ? name.toUpperCase(Locale.ROOT)
        : name;
  }

  public String text(String value) {
    return dialect.syntax().lexicon().text(value);
  }

  /** A moment as a timestamp in UTC. */
  public String timestamp(Instant moment) {
    return print(
        Expr.literal(
            LocalDateTime.ofInstant(moment.truncatedTo(ChronoUnit.MICROS), ZoneOffset.UTC)));
  }

  public String print(Expr expression) {
    return Printer.print(expression, dialect.syntax());
  }

  /** SQL that cuts a text at a character's edge if it has more than so many bytes. */
  public String fitted(String text, int bytes) {
    return "CASE WHEN OCTET_LENGTH(%s) > %s THEN %s ELSE %s END"
        .formatted(text, bytes, vendor.left(text, bytes / 4), text);
  }

  @Override
  public void close() {
    watchdog.close();
    transaction.close();
  }
}
