package dev.assay.addon;

import dev.assay.sql.TableName;

/** Makes checks read other tables than those that their SQL and their references name. */
public interface TableSubstitution {
  /** Changes nothing. */
  TableSubstitution NONE = new TableSubstitution() {};

  /** The SQL to run in place of a user's. */
  default String in(String sql) {
    return sql;
  }

  /** The table to read in place of one that a check names. */
  default TableName of(TableName table) {
    return table;
  }
}
