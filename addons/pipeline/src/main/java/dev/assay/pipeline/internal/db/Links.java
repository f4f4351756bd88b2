package dev.assay.pipeline.internal.db;

import dev.assay.AssayException;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;

/** Opens links. */
public final class Links {
  private Links() {}

  /** Borrows a connection. One that arrives inside someone's transaction stays in it. */
  public static Link borrow(DataSource dataSource, Optional<Dialect> dialect) {
    try {
      return Borrowing.from(dataSource, dialect);
    } catch (SQLException failure) {
      throw unreachable(failure);
    }
  }

  /** Joins the caller's transaction, or starts one if auto-commit is on. */
  public static Link on(Connection connection, Optional<Dialect> dialect) {
    try {
      Link link = open(connection, false, dialect);
      if (connection.getAutoCommit()) {
        link.transaction().begin(link.vendor());
      } else {
        link.transaction().join(link.hasSavepoints());
      }
      return link;
    } catch (SQLException failure) {
      throw unreachable(failure);
    }
  }

  /** A link whose transaction is yet to be begun or joined. */
  static Link open(Connection connection, boolean borrowed, Optional<Dialect> chosen)
      throws SQLException {
    Transaction transaction = new Transaction(connection, borrowed);
    try {
      transaction.noteArrival();
      Dialect dialect = chosen.isPresent() ? chosen.get() : Dialect.of(connection);
      return new Link(new Statements(connection), dialect, transaction);
    } catch (SQLException | RuntimeException failure) {
      transaction.close();
      throw failure;
    }
  }

  private static AssayException unreachable(SQLException failure) {
    return AssayException.ofConnecting("cannot use the database", failure);
  }
}
