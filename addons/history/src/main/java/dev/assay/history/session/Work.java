package dev.assay.history.session;

import java.sql.SQLException;

/** Work that sends statements. */
public interface Work<T> {
  T run() throws SQLException;
}
