package dev.assay.pipeline.internal.db;

import dev.assay.AssayException;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Statements;
import dev.assay.dialect.Watchdog;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;

/** Opens links. */
public final class Links {
  private Links() {}

  /** Borrows a connection. One that arrives inside someone's transaction stays in it. */
  public static Link borrow(DataSource dataSource, Optional<Dialect> dialect, Limits limits) {
    try {
      return Borrowing.from(dataSource, dialect, limits);
    } catch (SQLException failure) {
      throw unreachable(failure);
    }
  }

  /** Joins the caller's transaction, or starts one if auto-commit is on. */
  public static Link on(Connection connection, Optional<Dialect> dialect, Limits limits) {
    try {
      Link link = open(connection, false, dialect, limits);
      try {
        if (connection.getAutoCommit()) {
          link.transaction().begin(link.vendor());
        } else {
          link.transaction().join(link.hasSavepoints());
        }
      } catch (SQLException | RuntimeException failure) {
        link.close();
        throw failure;
      }
      return link;
    } catch (SQLException failure) {
      throw unreachable(failure);
    }
  }

  /** A link whose transaction is yet to be begun or joined. */
  static Link open(Connection connection, boolean borrowed, Optional<Dialect> chosen, Limits limits)
      throws SQLException {
    Transaction transaction = new Transaction(connection, borrowed);
    Statements statements = new Statements(connection);
    Watchdog watchdog = new Watchdog(statements, limits.timeout(), limits.cancellation());
    try {
      transaction.noteArrival();
      Dialect dialect = chosen.isPresent() ? chosen.get() : Dialect.of(connection);
      return new Link(statements, dialect, transaction, watchdog);
    } catch (SQLException | RuntimeException failure) {
      watchdog.close();
      transaction.close();
      throw failure;
    }
  }

  private static AssayException unreachable(SQLException failure) {
    return AssayException.ofConnecting("cannot use the database", failure);
  }
}
