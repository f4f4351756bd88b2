package dev.assay.history.session;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.AssayException;
import dev.assay.addon.JdbcStatements;
import dev.assay.addon.TableFinder;
import dev.assay.addon.Watchdog;
import dev.assay.catalog.MissingTableException;
import dev.assay.catalog.Table;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Problem;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import dev.assay.sql.Expr;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import dev.assay.sql.Syntax;
import dev.assay.sql.TableName;
import dev.assay.text.Text;
import dev.assay.write.Writer;
import java.io.Reader;
import java.sql.Connection;
import java.sql.SQLException;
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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A connection inside a transaction, with the ways of its database. */
public final class WriteSession implements Statements, AutoCloseable {
  private final JdbcStatements statements;
  private final Dialect dialect;
  private final Writer writer;
  private final Transaction transaction;
  private final Watchdog watchdog;

  WriteSession(
      JdbcStatements statements, Dialect dialect, Transaction transaction, Watchdog watchdog) {
    this.watchdog = watchdog;
    this.statements = statements;
    this.dialect = dialect;

    this.transaction = transaction;
    this.writer =
        dialect
            .writer(this)
            .orElseThrow(
                () ->
                    new AssayException(
                        "loads and history need a dialect that can write, and that of "
                            + dialect.name()
                            + " cannot"));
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

  /** Whether the transaction goes on overlooking what others commit after its first query. */
  public boolean keepsOneSnapshot() throws SQLException {
    return connection().getTransactionIsolation() > Connection.TRANSACTION_READ_COMMITTED;
  }

  public String limit(long rows) {
    return dialect.syntax().features().contains(Syntax.Feature.LIMIT)
        ? "LIMIT " + rows
        : "FETCH FIRST " + rows + " ROWS ONLY";
  }

  /** What the dialect would let a run read in this transaction. */
  public Snapshot snapshot() {
    return dialect.snapshot(
        new Snapshot.Options(false, ZoneOffset.UTC, Optional.empty(), false), statements);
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

  /** The number of rows in whatever can follow FROM. */
  public long count(String from) throws SQLException {
    return rows("SELECT COUNT(*) FROM " + from, row -> row.getLong(1)).get(0);
  }

  /** The values of these counting aggregates over a table, in one pass. */
  public List<Long> counts(List<String> aggregates, String table) throws SQLException {
    return rows(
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
    return under(writer.checkSettings(zone), work);
  }

  /** Runs work under settings, and puts the former ones back. */
  public <T> T under(Map<String, String> settings, Work<T> work) throws SQLException {
    Map<String, String> former = new HashMap<>();
    // Apart, so that a failure is still explained by the statement that caused it.
    Statements aside = new JdbcStatements(connection());
    try (Restoring restoring = () -> set(former, aside)) {
      for (String name : settings.keySet()) {
        former.put(name, writer.setting(name));
      }
      set(settings, statements);
      return work.run();
    }
  }

  /**
   * Runs work in which a statement waits at most so long for a lock, where the database can bound
   * that.
   */
  public <T> T waitingAtMost(Duration wait, Work<T> work) throws SQLException {
    return under(writer.locks().timeoutSettings(wait), work);
  }

  private interface Restoring extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }

  private void set(Map<String, String> settings, Statements through) throws SQLException {
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      through.execute(writer.assignment(setting.getKey(), setting.getValue()));
    }
  }

  /** Whether a failure is of this kind, such as a lock timeout or a conflict. */
  public boolean is(Problem.Reach reach, SQLException failure) {
    return statements.explain(failure, dialect).reach() == reach;
  }

  /** Why a statement failed, in words that quote no data. */
  public String explain(SQLException failure) {
    if ("25006".equals(failure.getSQLState())) {
      return "the connection is read-only (SQLSTATE 25006)";
    }
    // The advice is for a user who only reads.
    return statements
        .explain(failure, dialect)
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
    return expression.sql(dialect.syntax());
  }

  /** SQL that cuts a text at a character's edge if it has more than so many bytes. */
  public String fitted(String text, int bytes) {
    return "CASE WHEN OCTET_LENGTH(%s) > %s THEN %s ELSE %s END"
        .formatted(
            text,
            bytes,
            print(SqlFunction.LEFT.of(new Expr.Fragment(text), Expr.literal(bytes / 4))),
            text);
  }

  @Override
  public void close() {
    watchdog.close();
    transaction.close();
  }
}
