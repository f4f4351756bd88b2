package dev.assay.pipeline.internal.db;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes to Redshift, which has no triggers or indexes, and enforces no keys. */
final class RedshiftVendor implements Vendor {
  private static final String NAMED =
      """
      pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
        AND c.relname = ? AND (n.nspname = ? OR (? AND pg_catalog.pg_table_is_visible(c.oid)))
      """;

  private static final String COLUMNS =
      """
      SELECT a.attname, t.typname, a.atttypmod, a.atthasdef, n.nspname
      FROM %s
      JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
      JOIN pg_catalog.pg_type t ON t.oid = a.atttypid
      ORDER BY a.attnum"""
          .formatted(NAMED);

  private static final String DEFAULTS =
      """
      SELECT column_name, column_default FROM information_schema.columns
      WHERE table_schema = ? AND table_name = ? AND column_default IS NOT NULL""";

  private static final String OWN_LOCKS =
      " JOIN pg_catalog.pg_locks l ON l.relation = c.oid AND l.pid = pg_backend_pid()";

  /** A write holds a lock until its transaction ends. Temporary tables are in pg_temp schemas. */
  private static final String WRITTEN =
      """
      SELECT DISTINCT c.relname
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace%s
      WHERE c.relkind = 'r' AND n.nspname !~ '^pg_' AND l.mode <> 'AccessShareLock'
      ORDER BY 1"""
          .formatted(OWN_LOCKS);

  /** The catalog shows an identity as a default that calls one of these. */
  private static final String COUNTER = "(?s)\"?(identity|default_identity|nextval)\"?\\(.*";

  /** Such a default holds the seed and the step as one text. */
  private static final Pattern SEED_AND_STEP = Pattern.compile("'(-?\\d{1,18}), ?(-?)\\d+'");

  /** A type modifier counts a four-byte header, and packs a decimal's precision above its scale. */
  private static final int HEADER = 4;

  private static final int MICROSECONDS = 6;

  private record Declared(String name, String type, boolean hasDefault, String schema) {}

  @Override
  public List<StoredColumn> columns(Table table, Link link) throws SQLException {
    TableName name = table.name().orElseThrow();
    List<Declared> declared =
        link.statements()
            .list(
                COLUMNS,
                row ->
                    new Declared(
                        row.getString(1),
                        type(row.getString(2), row.getInt(3)),
                        row.getBoolean(4),
                        row.getString(5)),
                parameters(name));
    if (declared.isEmpty()) {
      // An external table or a late-binding view, which is only ever copied from.
      return table.columns().stream()
          .map(column -> column(column.name(), column.type().name(), Optional.empty()))
          .toList();
    }
    Map<String, String> defaults = new HashMap<>();
    if (declared.stream().anyMatch(Declared::hasDefault)) {
      link.statements()
          .list(
              DEFAULTS,
              row -> Map.entry(row.getString(1), row.getString(2)),
              declared.get(0).schema(),
              name.table())
          .forEach(entry -> defaults.put(entry.getKey(), entry.getValue()));
    }
    return declared.stream()
        .map(
            each ->
                column(each.name(), each.type(), Optional.ofNullable(defaults.get(each.name()))))
        .toList();
  }

  private static String type(String name, int modifier) {
    int size = modifier - HEADER;
    return switch (modifier < 0 ? "" : name) {
      case "varchar" -> "character varying(" + size + ")";
      case "bpchar" -> "character(" + size + ")";
      case "numeric" -> "numeric(" + (size >> Short.SIZE) + "," + (short) size + ")";
      case "time", "timetz", "timestamp", "timestamptz" ->
          modifier < MICROSECONDS ? name + "(" + modifier + ")" : name;
      default -> name;
    };
  }

  private static StoredColumn column(String name, String type, Optional<String> defaultValue) {
    boolean counts = defaultValue.filter(value -> value.matches(COUNTER)).isPresent();
    return new StoredColumn(
        name,
        type,
        "",
        defaultValue,
        counts ? StoredColumn.Kind.IDENTITY : StoredColumn.Kind.PLAIN);
  }

  @Override
  public Behaviour behaviour(TableName table, Link link) throws SQLException {
    List<String> kinds =
        link.statements()
            .list("SELECT c.relkind FROM " + NAMED, row -> row.getString(1), parameters(table));
    boolean isTable = table.database().isEmpty() && kinds.contains("r");
    return new Behaviour(isTable, isTable && hidesRows(table, link), false, List.of(), List.of());
  }

  private static boolean hidesRows(TableName table, Link link) throws SQLException {
    try {
      link.snapshots().admit(new Table(new Source.Named(table), List.of()));
      return false;
    } catch (CheckException hidden) {
      return true;
    }
  }

  private static Object[] parameters(TableName table) {
    return new Object[] {table.table(), table.schema().orElse(""), table.schema().isEmpty()};
  }

  /** Redshift has one mode, which keeps readers out too. */
  @Override
  public void lock(TableName table, Link link) throws SQLException {
    link.execute("LOCK " + link.name(table));
  }

  /** There is no lock timeout, so the statement's stands in for it. */
  @Override
  public void tryLock(TableName table, Optional<String> rows, Duration wait, Link link)
      throws SQLException {
    Duration start = link.watchdog().elapsed();
    try {
      link.under(
          Map.of("statement_timeout", Long.toString(wait.toMillis())),
          () -> link.execute("LOCK " + link.name(table)));
    } catch (SQLException failure) {
      boolean timedOut =
          "57014".equals(failure.getSQLState())
              && link.watchdog().elapsed().minus(start).compareTo(wait) >= 0;
      throw timedOut ? LockWait.timedOut() : failure;
    }
  }

  /** The lock waits for every running query, and those of a warehouse are long. */
  @Override
  public Duration longestLockTry() {
    return Duration.ofSeconds(30);
  }

  @Override
  public boolean holdsLock(TableName table, Link link) throws SQLException {
    String query = "SELECT 1 FROM " + NAMED + OWN_LOCKS + " WHERE l.mode = 'AccessExclusiveLock'";
    return !link.statements().list(query, row -> 1, parameters(table)).isEmpty();
  }

  @Override
  public List<String> writtenTables(Link link) throws SQLException {
    return link.list(WRITTEN, row -> row.getString(1));
  }

  /** Nobody can read or move it, so only the numbers before its seed are known to be free. */
  @Override
  public Optional<Counter> counter(TableName table, StoredColumn column, Link link) {
    Matcher declared = SEED_AND_STEP.matcher(column.defaultValue().orElse(""));
    boolean isKnown = declared.find();
    boolean rises = !isKnown || declared.group(2).isEmpty();
    return Optional.of(
        new Counter(
            rises,
            isKnown ? OptionalLong.of(Long.parseLong(declared.group(1))) : OptionalLong.empty(),
            rises ? Long.MAX_VALUE : Long.MIN_VALUE,
            Optional.empty()));
  }

  @Override
  public String counterAdvice() {
    return "stage no numbers for it since Redshift cannot move it";
  }

  /** A table has an access list only once something has been granted on it. */
  @Override
  public boolean hasOtherReaders(TableName table, Link link) throws SQLException {
    String query = "SELECT 1 FROM " + NAMED + " WHERE c.relacl IS NOT NULL";
    return !link.statements().list(query, row -> 1, parameters(table)).isEmpty();
  }

  /** ALTER COLUMN takes only a longer VARCHAR, and only outside a transaction. */
  @Override
  public List<String> changeType(String table, StoredColumn column, Link link) {
    String name = link.name(column.name());
    return List.of(
        "ALTER TABLE %s ADD COLUMN assay_changed %s".formatted(table, column.type()),
        "UPDATE %s SET assay_changed = CAST(%s AS %s)".formatted(table, name, column.type()),
        "ALTER TABLE %s DROP COLUMN %s".formatted(table, name),
        "ALTER TABLE %s RENAME COLUMN assay_changed TO %s".formatted(table, name));
  }

  @Override
  public boolean hasReadCommitted() {
    return false;
  }

  @Override
  public boolean hasIndexes() {
    return false;
  }

  /** Error 1023 comes with the catch-all SQLSTATE, so only its text tells. */
  @Override
  public boolean isConflict(SQLException failure) {
    String text = String.valueOf(failure.getMessage());
    return Vendor.super.isConflict(failure)
        || ("XX000".equals(failure.getSQLState())
            && Stream.of(
                    "ERROR: 1023",
                    "deadlock detected",
                    "Serializable isolation violation",
                    "conflict with concurrent transaction")
                .anyMatch(text::contains));
  }

  @Override
  public Map<String, String> checkSettings(ZoneId zone) {
    return Map.of("timezone", Vendor.posix(zone));
  }

  @Override
  public String assignment(String name, String value, Link link) {
    return "SET LOCAL " + name + " TO " + (value.matches("\\d+") ? value : link.text(value));
  }

  @Override
  public String createTemporary(String table, String definition) {
    return "CREATE TEMPORARY TABLE " + table + definition;
  }
}
