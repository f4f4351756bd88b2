package dev.assay.history.session;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.AssayException;
import dev.assay.addon.Dialects;
import dev.assay.addon.JdbcStatements;
import dev.assay.addon.TableFinder;
import dev.assay.addon.Watchdog;
import dev.assay.catalog.MissingTableException;
import dev.assay.catalog.Table;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Problem;
import dev.assay.dialect.Statements;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import dev.assay.text.Text;
import dev.assay.write.Writer;
import java.io.Reader;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A connection in a transaction, with its dialect and the watchdog that can stop its statements.
 */
public final class WriteSession implements Statements, AutoCloseable {
  private final JdbcStatements statements;
  private final Dialect dialect;
  private final Writer writer;
  private final Transaction transaction;
  private final Watchdog watchdog;
  private final boolean storesUpperCase;

  private WriteSession(
      JdbcStatements statements, Dialect dialect, Transaction transaction, Watchdog watchdog)
      throws SQLException {
    this.statements = statements;
    this.dialect = dialect;

    this.transaction = transaction;
    this.watchdog = watchdog;
    this.storesUpperCase = connection().getMetaData().storesUpperCaseIdentifiers();
    String refusal =
        "loads and history need a dialect that can write, and that of %s cannot; the history can be kept in another database";
    this.writer =
        dialect
            .writer(this)
            .orElseThrow(() -> new AssayException(refusal.formatted(dialect.name())));
  }

  /** Joins the caller's transaction, or starts one if auto-commit is on. */
  public static WriteSession on(Connection connection, Optional<Dialect> dialect, Limits limits)
      throws SQLException {
    WriteSession session = open(connection, false, dialect, limits);
    try {
      if (connection.getAutoCommit()) {
        session.transaction.begin(session.has(Writer.Feature.READ_COMMITTED));
      } else {
        session.transaction.join(session.hasSavepoints());
      }
      return session;
    } catch (SQLException | RuntimeException failure) {
      session.close();
      throw failure;
    }
  }

  /** A session whose transaction is yet to be begun or joined. */
  static WriteSession open(
      Connection connection, boolean borrowed, Optional<Dialect> chosen, Limits limits)
      throws SQLException {
    JdbcStatements statements = new JdbcStatements(connection);
    Transaction transaction = new Transaction(statements, borrowed);
    Watchdog watchdog = new Watchdog(statements, limits.timeout(), limits.cancellation());
    try {
      transaction.recordInitialState();
      Dialect dialect = chosen.isPresent() ? chosen.get() : Dialects.load().of(statements);
      transaction.consult(dialect);
      return new WriteSession(statements, dialect, transaction, watchdog);
    } catch (SQLException | RuntimeException failure) {
      watchdog.close();
      transaction.close();
      throw failure;
    }
  }

  public JdbcStatements statements() {
    return statements;
  }

  @Override
  public Connection connection() {
    return statements.connection();
  }

  public Dialect dialect() {
    return dialect;
  }

  public Writer writer() {
    return writer;
  }

  public boolean has(Writer.Feature feature) {
    return writer.features().contains(feature);
  }

  public Transaction transaction() {
    return transaction;
  }

  /** Whether a transaction is open, as far as the driver or the dialect can tell. */
  boolean isInTransaction() throws SQLException {
    return statements.isInTransaction() || dialect.isInTransaction(statements);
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
      throw new Problem.Failure(Problem.Reach.STATEMENT, "the statement was stopped");
    }
  }

  /** Whether the transaction does not see what others commit after its first query. */
  public boolean hasRepeatableReads() throws SQLException {
    // Without READ COMMITTED, what the driver says has no bearing.
    return !has(Writer.Feature.READ_COMMITTED)
        || connection().getTransactionIsolation() > Connection.TRANSACTION_READ_COMMITTED;
  }

  public boolean hasSavepoints() {
    return dialect.savepoints().isPresent();
  }

  /** Sends one of the dialect's savepoint statements. */
  public void savepoint(Function<Dialect.Savepoints, String> statement, String name)
      throws SQLException {
    execute(statement.apply(dialect.savepoints().orElseThrow()).formatted(name));
  }

  @Override
  public long execute(String sql) throws SQLException {
    requireRunning();
    return has(Writer.Feature.SWALLOWED_INTERRUPTS)
        ? statements.executeInterruptibly(sql)
        : statements.execute(sql);
  }

  @Override
  public <T> T query(String sql, int fetchSize, Reader<T> reader) throws SQLException {
    requireRunning();
    return statements.query(sql, fetchSize, reader);
  }

  @Override
  public <T> List<T> list(String sql, Reader<T> row, @Nullable Object... parameters)
      throws SQLException {
    return statements.list(sql, row, parameters);
  }

  public <T> List<T> rows(Select query, Reader<T> row) throws SQLException {
    return rows(print(query), row);
  }

  /** The number of rows of a query that has no grouping and no limit. */
  public long count(Select query) throws SQLException {
    return counts(query, List.of(Aggregation.ROWS.of())).get(0);
  }

  /** Whether a query has a row. The database stops at the first. */
  public boolean exists(Select query) throws SQLException {
    return !rows(query.items(List.of(Expr.literal(1))).limit(1), row -> 1).isEmpty();
  }

  /** The values of these counting aggregates over a query's rows, in one pass. */
  public List<Long> counts(Select query, List<? extends Expr> aggregates) throws SQLException {
    Reader<List<Long>> reader =
        row -> {
          List<Long> counts = new ArrayList<>();
          for (int i = 1; i <= aggregates.size(); i++) {
            counts.add(row.getLong(i));
          }
          return counts;
        };
    return rows(query.items(List.copyOf(aggregates)), reader).get(0);
  }

  /**
   * Finds a table as a suite would.
   *
   * @throws MissingTableException naming the nearest tables, if there is no such table
   */
  public StoredTable resolve(TableName name) throws SQLException {
    Table table = new TableFinder(dialect.catalog(), statements).resolve(name);
    return new StoredTable(table.name().orElseThrow(), table, writer.catalog().columns(table));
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
    return withSettings(writer.checkSettings(zone), work);
  }

  /** Runs work with these session settings, and then restores the former ones. */
  public <T> T withSettings(Map<String, String> settings, Work<T> work) throws SQLException {
    Map<String, String> former = new HashMap<>();
    // A separate object, so that a failure is still explained by the statement that caused it.
    Statements restoring = new JdbcStatements(connection());
    try (Restore restore = () -> restore(former, restoring)) {
      for (String name : settings.keySet()) {
        former.put(name, writer.setting(name));
      }
      for (Map.Entry<String, String> setting : settings.entrySet()) {
        statements.execute(writer.assignment(setting.getKey(), setting.getValue()));
      }
      return work.run();
    }
  }

  /** Runs work with this lock timeout, if the database has one. */
  public <T> T withLockTimeout(Duration wait, Work<T> work) throws SQLException {
    return withSettings(writer.locks().timeoutSettings(wait), work);
  }

  private interface Restore extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }

  private void restore(Map<String, String> settings, Statements through) throws SQLException {
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      writer.restore(setting.getKey(), setting.getValue(), through);
    }
  }

  /** Whether a failure is of this kind, such as a lock timeout or a conflict. */
  public boolean is(Problem.Reach reach, SQLException failure) {
    return problem(failure).reach() == reach;
  }

  public Problem problem(SQLException failure) {
    return statements.explain(failure, dialect);
  }

  /** The standard SQLSTATE of a failure, also where the driver gives none. */
  public String sqlState(SQLException failure) {
    return String.valueOf(dialect.withSqlState(failure).getSQLState());
  }

  /** Why a statement failed, in words that quote no data. */
  public String explain(SQLException failure) {
    if (sqlState(failure).equals("25006")) {
      return "the connection is read-only (SQLSTATE 25006)";
    }
    // The advice to grant SELECT suits a reader, and would mislead a writer.
    return problem(failure)
        .message()
        .replaceFirst("; grant SELECT on the table( and USAGE on its schema)?", "");
  }

  public String name(String name) {
    return dialect.syntax().name(name);
  }

  public String name(TableName name) {
    return name.sql(dialect.syntax());
  }

  public String names(Collection<String> names) {
    return names.stream().map(this::name).collect(joining(", "));
  }

  /** The name in the case in which the database would store it if it were not quoted. */
  public String folded(String name) {
    return storesUpperCase && name.matches("[a-z0-9_]+") ? name.toUpperCase(Locale.ROOT) : name;
  }

  public String print(Select query) {
    return query.sql(dialect.syntax());
  }

  public String print(Expr expression) {
    return expression.sql(dialect.syntax());
  }

  @Override
  public void close() {
    watchdog.close();
    transaction.close();
  }
}
