package dev.assay.pipeline.internal;

import dev.assay.history.session.StoredTable;

/** Rows in a temporary table, which no other session can see or change. */
record TempTable(StoredTable table, String sql, long rows) {

  /** A column's exact name. */
  String column(String name) {
    return table.column(name).name();
  }
}
