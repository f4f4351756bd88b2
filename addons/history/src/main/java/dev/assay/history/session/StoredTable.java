package dev.assay.history.session;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.rule.Field;
import dev.assay.sql.Expr;
import dev.assay.sql.TableName;
import dev.assay.write.StoredColumn;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/**
 * A table as both the checks and a writer see it.
 *
 * @param name as the catalog spells it
 */
public record StoredTable(TableName name, Table table, List<StoredColumn> columns) {

  /** The column that a check of this name would find. */
  public Optional<StoredColumn> find(String column) {
    return table.findColumn(column).map(found -> column(found.name()));
  }

  /**
   * As {@link #find}.
   *
   * @throws CheckException naming the nearest columns, if there is no such column
   */
  public StoredColumn column(String column) {
    String exact = table.column(column).name();
    return columns.stream().filter(each -> each.name().equals(exact)).findFirst().orElseThrow();
  }

  public List<String> columnNames() {
    return columns.stream().map(StoredColumn::name).toList();
  }

  /** The column as an expression that has an equality. */
  public Expr comparable(String column) {
    return new Field(table.column(column), ZoneOffset.UTC).key();
  }
}
