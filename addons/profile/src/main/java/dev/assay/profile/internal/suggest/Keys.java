package dev.assay.profile.internal.suggest;

import dev.assay.Expectations;
import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.profile.internal.ColumnName;
import dev.assay.sql.TableName;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The keys of a table, which Redshift declares and does not enforce.
 *
 * @param primary empty if none is declared
 * @param problem why the declared keys could not be read
 */
public record Keys(
    List<String> primary, List<Keys.Reference> references, Optional<String> problem) {
  /** A foreign key that is declared, or that the names of columns suggest. */
  record Reference(
      List<String> columns, TableName parent, List<String> parentColumns, boolean declared) {}

  private record Link(String name, TableName parent, int place, String column, String target) {}

  public static Keys read(Database database, Table table, List<TableName> parents) {
    Keys declared =
        table
            .name()
            .map(name -> declared(database, name))
            .orElse(new Keys(List.of(), List.of(), Optional.empty()));
    List<Reference> references = new ArrayList<>(declared.references());
    for (TableName name : parents) {
      Table parent = database.rows(Expectations.table(name)).table();
      for (TableColumn column : table.columns()) {
        List<String> child = List.of(column.name());
        if (references.stream().noneMatch(known -> known.columns().equals(child))) {
          keyNamedBy(column, parent, name)
              .ifPresent(key -> references.add(new Reference(child, name, List.of(key), false)));
        }
      }
    }
    return new Keys(declared.primary(), references, declared.problem());
  }

  /** A parent's first column is its key: "location_id", or "id" of "locations". */
  private static Optional<String> keyNamedBy(TableColumn column, Table parent, TableName name) {
    TableColumn key = parent.columns().get(0);
    ColumnName own = ColumnName.of(key.name());
    Stream<ColumnName> spellings =
        own.words().size() > 1
            ? Stream.of(own)
            : Stream.of("s$", "es$", "$")
                .map(
                    plural ->
                        name.table()
                            .replaceFirst("(?i)ies$", "y")
                            .replaceFirst("(?i)" + plural, ""))
                .map(singular -> ColumnName.of(singular + "_" + key.name()));
    return spellings.anyMatch(ColumnName.of(column.name())::endsWith)
        ? Optional.of(key.name())
        : Optional.empty();
  }

  private static Keys declared(Database database, TableName name) {
    try {
      return database.read(
          statements -> {
            DatabaseMetaData about = statements.connection().getMetaData();
            return new Keys(primary(about, name), references(about, name), Optional.empty());
          });
    } catch (CheckException unreadable) {
      return new Keys(List.of(), List.of(), Optional.ofNullable(unreadable.getMessage()));
    }
  }

  private static List<String> primary(DatabaseMetaData about, TableName name) throws SQLException {
    Map<Integer, String> columns = new TreeMap<>();
    try (ResultSet row =
        about.getPrimaryKeys(
            name.database().orElse(null), name.schema().orElse(null), name.table())) {
      while (row.next()) {
        columns.put(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME"));
      }
    }
    return List.copyOf(columns.values());
  }

  private static List<Reference> references(DatabaseMetaData about, TableName name)
      throws SQLException {
    Map<String, List<Link>> byName = new TreeMap<>();
    try (ResultSet row =
        about.getImportedKeys(
            name.database().orElse(null), name.schema().orElse(null), name.table())) {
      while (row.next()) {
        Link link =
            new Link(
                String.valueOf(row.getString("FK_NAME")),
                TableName.of(row.getString("PKTABLE_SCHEM"), row.getString("PKTABLE_NAME")),
                row.getInt("KEY_SEQ"),
                row.getString("FKCOLUMN_NAME"),
                row.getString("PKCOLUMN_NAME"));
        byName.computeIfAbsent(link.name(), first -> new ArrayList<>()).add(link);
      }
    }
    return byName.values().stream()
        .map(links -> links.stream().sorted(Comparator.comparing(Link::place)).toList())
        .map(
            links ->
                new Reference(
                    links.stream().map(Link::column).toList(),
                    links.get(0).parent(),
                    links.stream().map(Link::target).toList(),
                    true))
        .toList();
  }
}
