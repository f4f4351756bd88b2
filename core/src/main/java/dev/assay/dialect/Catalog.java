package dev.assay.dialect;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.MissingTableException;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.sql.Expr;
import dev.assay.sql.Printer;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.Syntax;
import dev.assay.sql.TableName;
import dev.assay.text.Names;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds tables and their columns. */
public interface Catalog {
  /** The table of exactly this name; without a schema, the one that a query would find. */
  Optional<Table> find(TableName name, Statements statements) throws SQLException;

  /** The tables that a name could have meant, each with at least as many parts as it has. */
  List<TableName> candidates(TableName name, Statements statements) throws SQLException;

  /** The type of a column of a result. */
  default ColumnType type(ResultSetMetaData result, int column) throws SQLException {
    return ColumnType.named(
        result.getColumnTypeName(column), result.getPrecision(column), result.getScale(column));
  }

  /**
   * The table of exactly this name, else the only one that differs in case alone.
   *
   * @throws MissingTableException naming the nearest tables, if there is no such table
   */
  default Table resolve(TableName name, Statements statements) throws SQLException {
    Optional<Table> table = find(name, statements);
    if (table.isPresent()) {
      return table.get();
    }
    List<TableName> candidates =
        candidates(name, statements).stream()
            .map(TableName::parts)
            .map(
                parts ->
                    new TableName(parts.subList(parts.size() - name.parts().size(), parts.size())))
            .distinct()
            .toList();
    Optional<TableName> alike = Names.find(name.toString(), candidates, TableName::toString);
    table = alike.isPresent() ? find(alike.get(), statements) : table;
    if (table.isEmpty()) {
      throw new MissingTableException(miss(name, candidates, statements));
    }
    return table.get();
  }

  private String miss(TableName name, List<TableName> candidates, Statements statements)
      throws SQLException {
    List<TableName> inSchema =
        name.schema().isPresent()
            ? List.of()
            : candidates(TableName.of(name.table(), name.table()), statements).stream()
                .filter(table -> table.schema().filter(name.table()::equalsIgnoreCase).isPresent())
                .toList();
    return inSchema.stream()
        .map(table -> TableName.of(table.schema().orElseThrow(), table.table()).toString())
        .sorted()
        .findFirst()
        .map(
            table ->
                "\"%s\" is a schema; name one of its tables, such as %s".formatted(name, table))
        .orElseGet(
            () ->
                Names.miss("table", name.toString(), candidates.stream().map(TableName::toString)));
  }

  /** The columns of any source, from a query that returns no row. */
  default List<TableColumn> describe(Source source, Syntax syntax, Statements statements)
      throws SQLException {
    Select nothing = Select.of(List.of(Expr.template("*")), source).where(Expr.template("1 = 0"));
    return statements.query(
        Printer.print(nothing, syntax),
        0,
        result -> {
          ResultSetMetaData about = result.getMetaData();
          List<TableColumn> columns = new ArrayList<>();
          for (int i = 1; i <= about.getColumnCount(); i++) {
            boolean notNull =
                source instanceof Source.Named
                    && about.isNullable(i) == ResultSetMetaData.columnNoNulls;
            columns.add(new TableColumn(about.getColumnLabel(i), type(about, i), notNull, true));
          }
          return columns;
        });
  }
}
