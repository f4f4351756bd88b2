package dev.assay.profile;

import dev.assay.text.Names;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a table holds, column by column. Its {@link #toString} is made for a terminal.
 *
 * @param rows the rows in scope
 * @param fraction the share of those rows whose values were counted; 1 for all
 * @param skipped the reason for each column that could not be read, by its name
 * @param storage on Redshift, if the user may read {@code SVV_TABLE_INFO}
 * @param scans how many statements read the table's values
 */
public record Profile(
    String table,
    long rows,
    double fraction,
    List<ColumnProfile> columns,
    Map<String, String> skipped,
    Optional<Storage> storage,
    int scans) {
  /** Copies the collections. */
  public Profile {
    columns = List.copyOf(columns);
    skipped = Collections.unmodifiableMap(new LinkedHashMap<>(skipped));
  }

  /**
   * The column of exactly this name, else the only one that differs in case alone.
   *
   * @throws IllegalArgumentException naming the nearest columns, if there is no such column
   */
  public ColumnProfile column(String name) {
    return Names.find(name, columns, ColumnProfile::name)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    skipped.containsKey(name)
                        ? "column \"" + name + "\" was skipped: " + skipped.get(name)
                        : Names.miss("column", name, columns.stream().map(ColumnProfile::name))));
  }

  @Override
  public String toString() {
    return ProfileText.of(this);
  }
}
