package dev.assay.redshift;

import dev.assay.Check;
import dev.assay.Columns;
import dev.assay.Expectations;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.TableFinder;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.dialect.Statements;
import dev.assay.sql.TableName;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Checks the keys that a table declares, which Redshift's planner trusts and nothing enforces. */
public final class DeclaredKeys {
  private static final String KEYS =
      """
      SELECT k.conkey, k.confkey, k.confrelid, n.nspname, c.relname
      FROM pg_catalog.pg_constraint k
      LEFT JOIN pg_catalog.pg_class c ON c.oid = k.confrelid
      LEFT JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE k.conrelid = %s AND k.contype IN ('p', 'u', 'f')
      ORDER BY k.contype = 'f', k.contype, k.conname""";
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** Columns are arrays of their numbers, as text: Redshift cannot unnest one. */
  private record Key(String columns, Optional<Parent> parent) {}

  private record Parent(long oid, TableName name, String columns) {}

  private DeclaredKeys() {}

  /**
   * A suite with {@code uniqueInTable} for the primary key and each unique key, then {@code
   * references} for each foreign key. It has no checks if the table declares none.
   *
   * @throws CheckException if that is not a table of the connected Redshift database
   */
  public static Suite of(Validator validator, String table) {
    TableName name = TableName.parse(table);
    List<Check> checks =
        validator.inspect(
            ZoneOffset.UTC,
            database ->
                database.read(
                    sql ->
                        checks(
                            new TableFinder(database.dialect().catalog(), sql).resolve(name),
                            sql)));
    Suite suite = Expectations.table(name);
    return checks.isEmpty() ? suite : suite.expect(checks);
  }

  private static List<Check> checks(Table table, Statements statements) throws SQLException {
    if (!(table.facts() instanceof LocalRelation relation && relation.isTable())) {
      throw new CheckException(
          "keys are declared only on a Redshift table in the connected database, and "
              + table.name().orElseThrow()
              + " is not one");
    }
    List<Check> checks = new ArrayList<>();
    for (Key key : keys(relation, statements)) {
      Columns columns = Expectations.columns(names(relation.oid(), key.columns(), statements));
      if (key.parent().isEmpty()) {
        checks.add(columns.uniqueInTable());
      } else {
        Parent parent = key.parent().get();
        checks.add(
            columns.references(
                Expectations.table(parent.name()),
                names(parent.oid(), parent.columns(), statements)));
      }
    }
    return checks.stream().distinct().toList();
  }

  private static List<Key> keys(LocalRelation table, Statements statements) throws SQLException {
    return statements.list(
        KEYS.formatted(table.oid()),
        row ->
            new Key(
                row.getString(1),
                row.getLong(3) == 0
                    ? Optional.empty()
                    : Optional.of(
                        new Parent(
                            row.getLong(3),
                            TableName.of(row.getString(4), row.getString(5)),
                            row.getString(2)))));
  }

  private static String[] names(long table, String numbers, Statements statements)
      throws SQLException {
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
        .toArray(String[]::new);
  }
}
