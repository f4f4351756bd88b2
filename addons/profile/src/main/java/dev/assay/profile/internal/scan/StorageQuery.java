package dev.assay.profile.internal.scan;

import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.profile.Storage;
import dev.assay.rule.Readings;
import java.util.Optional;
import java.util.OptionalDouble;

/** Reads a table's size and layout from the catalog, if the dialect has a query for that. */
final class StorageQuery {

  private StorageQuery() {}

  static Optional<Storage> read(Database database, Table table) {
    try {
      return table
          .facts()
          .storage()
          .flatMap(query -> database.query(query).stream().findFirst())
          .map(StorageQuery::storage);
    } catch (CheckException refused) {
      return Optional.empty();
    }
  }

  private static Storage storage(Readings row) {
    return new Storage(
        row.count(0),
        row.count(1),
        row.value(2).orElse("unknown").toString().strip(),
        row.value(3).map(key -> key.toString().strip()),
        number(row, 4),
        number(row, 5),
        number(row, 6));
  }

  private static OptionalDouble number(Readings row, int index) {
    return row.value(index).stream().mapToDouble(value -> ((Number) value).doubleValue()).findAny();
  }
}
