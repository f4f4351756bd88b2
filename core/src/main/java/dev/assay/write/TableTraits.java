package dev.assay.write;

import dev.assay.dialect.Statements;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A table's triggers, keys and row policies, which affect how a load can write to it.
 *
 * @param isTable false for a view, whose effects cannot be known
 * @param hidesRows whether row-level security applies to this user
 * @param reacts whether it has triggers, rules or inheriting tables
 * @param referrers the foreign keys that point at it
 * @param uniqueKeys those that the database enforces on every row, the primary key first
 */
public record TableTraits(
    boolean isTable,
    boolean hidesRows,
    boolean reacts,
    List<TableTraits.Referrer> referrers,
    List<List<String>> uniqueKeys) {

  /**
   * One column of a foreign key.
   *
   * @param table the one that has the foreign key
   * @param column the one that it points at
   * @param isSelf whether both are in one table
   * @param followsDeletes whether a delete of the parent deletes or changes its rows
   * @param isCutByUpdates whether a change of the column sets its rows to NULL or a default
   */
  public record Referrer(
      String table,
      String column,
      boolean isSelf,
      boolean followsDeletes,
      boolean isCutByUpdates) {}

  /** Whether no two rows can share these columns' values. */
  public boolean enforcesUnique(List<String> columns) {
    return uniqueKeys.stream().anyMatch(columns::containsAll);
  }

  /** Runs a query for each key's name and columns, in order. */
  public static List<List<String>> keys(Statements statements, String query, Object... parameters)
      throws SQLException {
    Map<String, List<String>> keys = new LinkedHashMap<>();
    for (List<String> part :
        statements.list(query, row -> List.of(row.getString(1), row.getString(2)), parameters)) {
      keys.computeIfAbsent(part.get(0), key -> new ArrayList<>()).add(part.get(1));
    }
    return List.copyOf(keys.values());
  }
}
