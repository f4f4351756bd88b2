package dev.assay.profile.internal.suggest;

import dev.assay.Expectations;
import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.profile.internal.ColumnName;
import dev.assay.sql.TableName;
import dev.assay.util.Lists;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A table's primary and foreign keys. They are worth checking, since Redshift enforces none.
 *
 * @param primary empty if none is declared
 * @param problem why the declared keys could not be read
 */
public record TableKeys(
    List<String> primary, List<TableKeys.Reference> references, Optional<String> problem) {
  /** A foreign key that is declared, or that the names of columns suggest. */
  record Reference(
      List<String> columns, TableName parent, List<String> parentColumns, boolean declared) {
    private Reference plus(Reference next) {
      return new Reference(
          Lists.plus(columns, next.columns),
          parent,
          Lists.plus(parentColumns, next.parentColumns),
          declared);
    }
  }

  public static TableKeys read(Database database, Table table, List<TableName> parents) {
    TableKeys declared =
        table
            .name()
            .map(name -> declared(database, name))
            .orElse(new TableKeys(List.of(), List.of(), Optional.empty()));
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
    return new TableKeys(declared.primary(), references, declared.problem());
  }

  /**
   * The parent's first column, if this one is named after it: "location_id" after "locations.id".
   */
  private static Optional<String> keyNamedBy(TableColumn column, Table parent, TableName name) {
    TableColumn key = parent.columns().get(0);
    ColumnName own = ColumnName.of(key.name());
    String table = name.table().replaceFirst("(?i)ies$", "y");
    Stream<ColumnName> spellings =
        own.words().size() > 1
            ? Stream.of(own)
            : Stream.of("s$", "es$", "$")
                .map(plural -> table.replaceFirst("(?i)" + plural, ""))
                .map(singular -> ColumnName.of(singular + "_" + key.name()));
    return spellings.anyMatch(ColumnName.of(column.name())::endsWith)
        ? Optional.of(key.name())
        : Optional.empty();
  }

  private static TableKeys declared(Database database, TableName name) {
    try {
      return database.read(
          statements -> {
            DatabaseMetaData metaData = statements.connection().getMetaData();
            return new TableKeys(
                primary(metaData, name), references(metaData, name), Optional.empty());
          });
    } catch (CheckException unreadable) {
      return new TableKeys(List.of(), List.of(), Optional.ofNullable(unreadable.getMessage()));
    }
  }

  private static List<String> primary(DatabaseMetaData metaData, TableName name)
      throws SQLException {
    Map<Integer, String> columns = new TreeMap<>();
    try (ResultSet row =
        metaData.getPrimaryKeys(
            name.database().orElse(null), name.schema().orElse(null), name.table())) {
      while (row.next()) {
        columns.put(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME"));
      }
    }
    return List.copyOf(columns.values());
  }

  private static List<Reference> references(DatabaseMetaData metaData, TableName name)
      throws SQLException {
    Map<String, Map<Integer, Reference>> byName = new TreeMap<>();
    try (ResultSet row =
        metaData.getImportedKeys(
            name.database().orElse(null), name.schema().orElse(null), name.table())) {
      while (row.next()) {
        Reference part =
            new Reference(
                List.of(row.getString("FKCOLUMN_NAME")),
                TableName.of(row.getString("PKTABLE_SCHEM"), row.getString("PKTABLE_NAME")),
                List.of(row.getString("PKCOLUMN_NAME")),
                true);
        String key = String.valueOf(row.getString("FK_NAME"));
        byName.computeIfAbsent(key, first -> new TreeMap<>()).put(row.getInt("KEY_SEQ"), part);
      }
    }
    return byName.values().stream()
        .flatMap(parts -> parts.values().stream().reduce(Reference::plus).stream())
        .toList();
  }
}
