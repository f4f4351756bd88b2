package dev.assay.catalog;

import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import dev.assay.text.Names;
import java.util.List;
import java.util.Optional;

/** A table, view or query, with its columns in order. */
public record Table(Source source, List<TableColumn> columns, Table.Facts facts) {
  /** What else a dialect learned from its catalog, for its own later use. */
  public interface Facts {
    /**
     * A query for how the table is stored, if the database tells. Its row has the megabytes, stored
     * rows, distribution, first sort column, unsorted percentage, stale percentage and skew.
     */
    default Optional<Select> storage() {
      return Optional.empty();
    }
  }

  private enum NoFacts implements Facts {
    INSTANCE
  }

  /** A table about which only its columns are known. */
  public Table(Source source, List<TableColumn> columns) {
    this(source, columns, NoFacts.INSTANCE);
  }

  /** The name as the catalog spells it; empty for a query. */
  public Optional<TableName> name() {
    return source instanceof Source.Named named ? Optional.of(named.name()) : Optional.empty();
  }

  /** The column of exactly this name, else the only one that differs in case alone. */
  public Optional<TableColumn> findColumn(String name) {
    return Names.find(name, columns, TableColumn::name);
  }

  /**
   * As {@link #findColumn}.
   *
   * @throws CheckException naming the nearest columns, if there is no such column
   */
  public TableColumn column(String name) {
    return findColumn(name)
        .orElseThrow(
            () ->
                new CheckException(
                    Names.miss("column", name, columns.stream().map(TableColumn::name))));
  }
}
