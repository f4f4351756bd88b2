package dev.assay.dialect;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.Key;
import dev.assay.catalog.ScanSize;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TableDefinition;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.Syntax;
import dev.assay.sql.TableName;
import java.sql.ResultSet;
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

  /**
   * Those of the {@link #candidates} whose names differ from this one in letter case alone, and
   * perhaps others. It spares a large catalog from being listed. The default is none, after which
   * all candidates are searched.
   */
  default List<TableName> namesakes(TableName name, Statements statements) throws SQLException {
    return List.of();
  }

  /** The type of a column of a result. */
  default ColumnType type(ResultSetMetaData result, int column) throws SQLException {
    return ColumnType.named(
        result.getColumnTypeName(column), result.getPrecision(column), result.getScale(column));
  }

  /**
   * A cell as one of the types of {@link dev.assay.rule.Readings}. Empty where it is NULL, or the
   * usual JDBC getter reads it rightly.
   */
  default Optional<Object> value(ResultSet row, int column, ColumnType type) throws SQLException {
    return Optional.empty();
  }

  /** The columns of any source, from a query that returns no row. */
  default List<TableColumn> describe(Source source, Syntax syntax, Statements statements)
      throws SQLException {
    Select nothing = Select.allOf(source).withoutRows();
    return statements.query(
        nothing.sql(syntax),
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

  /**
   * The source in a form in which SQL can name each column that {@link #describe} gave, for a
   * database that makes up a label only for the driver.
   */
  default Source withColumnNames(Source source, List<TableColumn> columns) {
    return source;
  }

  /**
   * The keys, {@code CHECK} constraints and comments of a table that {@link #find} gave. The
   * default has only the keys, as the driver reports them.
   */
  default TableDefinition definition(TableName table, Statements statements) throws SQLException {
    List<Key> keys = new JdbcCatalog(statements.connection().getMetaData()).keys(table);
    return TableDefinition.of(keys, List.of(), List.of());
  }

  /**
   * The tables in the connected database's schemas of this name, in any letter case. Views are left
   * out, and so are partitions, whose rows their parent shows.
   */
  default List<TableName> tables(String schema, Statements statements) throws SQLException {
    return new JdbcCatalog(statements.connection().getMetaData()).tables(schema);
  }

  /**
   * The tables and views of the connected database, each with its schema, in any order. The
   * engine's own are left out, and so are partitions.
   */
  default List<TableName> tablesAndViews(Statements statements) throws SQLException {
    return new JdbcCatalog(statements.connection().getMetaData()).tablesAndViews();
  }

  /** Estimates a scan of a table that {@link #find} gave, and reads no row. Empty if unknown. */
  default Optional<ScanSize> scanSize(Table table, Statements statements) throws SQLException {
    return Optional.empty();
  }
}
