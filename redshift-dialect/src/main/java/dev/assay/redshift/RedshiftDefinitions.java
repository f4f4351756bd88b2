package dev.assay.redshift;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.Key;
import dev.assay.catalog.TableDefinition;
import dev.assay.dialect.Statements;
import dev.assay.sql.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads a table's keys and comments from pg_catalog. Redshift has no CHECK constraint or index. */
record RedshiftDefinitions(Statements statements) {
  private static final String KEYS =
      """
      SELECT k.conname, k.contype, k.conkey, k.confkey, k.confrelid, n.nspname, c.relname
      FROM pg_catalog.pg_constraint k
      LEFT JOIN pg_catalog.pg_class c ON c.oid = k.confrelid
      LEFT JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE k.conrelid = %s AND k.contype IN ('p', 'u', 'f')
      ORDER BY k.conname""";

  private static final String COMMENTS =
      """
      SELECT a.attname, d.description
      FROM pg_catalog.pg_description d
      JOIN pg_catalog.pg_class c ON c.oid = d.classoid AND c.relname = 'pg_class'
      LEFT JOIN pg_catalog.pg_attribute a ON a.attrelid = d.objoid AND a.attnum = d.objsubid
      WHERE d.objoid = %s""";

  private static final String TABLES =
      """
      SELECT n.nspname, c.relname
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE c.relkind = 'r' AND LOWER(n.nspname) = LOWER(?)""";

  /** A function of these columns would make Redshift read every external schema. */
  private static final String EXTERNAL_TABLES =
      """
      SELECT schemaname, tablename FROM svv_external_tables
      WHERE redshift_database_name = ?""";

  /** The start of the name of the table that holds a materialized view's rows. */
  private static final String BEHIND_A_VIEW = "mv_tbl__";

  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** Columns are arrays of their numbers, as text: Redshift cannot unnest one. */
  private record Constraint(
      String name, boolean isPrimary, String columns, Optional<Parent> parent) {}

  private record Parent(long oid, TableName name, String columns) {}

  /**
   * Only a table of the connected database is in pg_catalog, and {@code find} names it without one.
   */
  TableDefinition read(TableName table) throws SQLException {
    if (table.database().isPresent()) {
      throw new CheckException(
          "Redshift shows the keys of " + table + " only to a connection to its own database");
    }
    Optional<LocalRelation.Keyed> local = LocalRelation.find(table, statements);
    if (local.isEmpty()) {
      return TableDefinition.EMPTY;
    }
    long oid = local.get().relation().oid();
    List<Key> keys = new ArrayList<>();
    for (Constraint constraint :
        statements.list(KEYS.formatted(oid), RedshiftDefinitions::constraint)) {
      keys.add(key(constraint, names(oid, constraint.columns())));
    }
    return TableDefinition.of(
        keys,
        List.of(),
        statements.list(
            COMMENTS.formatted(oid),
            row -> Map.entry(Objects.requireNonNullElse(row.getString(1), ""), row.getString(2))));
  }

  /** A schema holds either local tables or external ones. */
  List<TableName> tables(String schema) throws SQLException {
    List<TableName> local = statements.list(TABLES, RedshiftDefinitions::name, schema);
    if (local.isEmpty() && SystemViews.read(statements).mayRead(SystemViews.EXTERNAL_TABLES)) {
      return statements.list(
          EXTERNAL_TABLES + " AND schemaname IN (?, ?)",
          RedshiftDefinitions::name,
          connected(),
          schema,
          schema.toLowerCase(Locale.ROOT));
    }
    return local.stream().filter(table -> !table.table().startsWith(BEHIND_A_VIEW)).toList();
  }

  List<TableName> tablesAndViews() throws SQLException {
    List<TableName> tables = new ArrayList<>();
    for (TableName local : LocalRelation.all(false, statements)) {
      String schema = local.schema().orElseThrow();
      if (!schema.matches("pg_.*|catalog_history") && !local.table().startsWith(BEHIND_A_VIEW)) {
        tables.add(TableName.of(schema, local.table()));
      }
    }
    if (SystemViews.read(statements).mayRead(SystemViews.EXTERNAL_TABLES)) {
      tables.addAll(statements.list(EXTERNAL_TABLES, RedshiftDefinitions::name, connected()));
    }
    return tables;
  }

  private String connected() throws SQLException {
    return statements.list("SELECT current_database()", row -> row.getString(1)).get(0);
  }

  private static TableName name(ResultSet row) throws SQLException {
    return TableName.of(row.getString(1), row.getString(2));
  }

  private Key key(Constraint constraint, List<String> columns) throws SQLException {
    if (constraint.parent().isEmpty()) {
      return Key.unique(constraint.name(), constraint.isPrimary(), columns);
    }
    Parent parent = constraint.parent().get();
    return Key.foreign(
        constraint.name(), columns, parent.name(), names(parent.oid(), parent.columns()));
  }

  private static Constraint constraint(ResultSet row) throws SQLException {
    Optional<Parent> parent =
        row.getLong(5) == 0
            ? Optional.empty()
            : Optional.of(
                new Parent(
                    row.getLong(5),
                    TableName.of(row.getString(6), row.getString(7)),
                    row.getString(4)));
    return new Constraint(row.getString(1), row.getString(2).equals("p"), row.getString(3), parent);
  }

  private List<String> names(long table, String numbers) throws SQLException {
    Map<String, String> byNumber =
        statements
            .list(
                "SELECT attnum, attname FROM pg_catalog.pg_attribute WHERE attrelid = " + table,
                row -> Map.entry(row.getString(1), row.getString(2)))
            .stream()
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    return NUMBER
        .matcher(numbers)
        .results()
        .map(number -> Objects.requireNonNull(byNumber.get(number.group())))
        .toList();
  }
}
