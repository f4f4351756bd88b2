package dev.assay.history.session;

import dev.assay.AssayException;
import dev.assay.addon.Dialects;
import dev.assay.addon.JdbcStatements;
import dev.assay.addon.Watchdog;
import dev.assay.dialect.Dialect;
import dev.assay.write.Writer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;

/** Opens links. */
public final class WriteSessions {
  private WriteSessions() {}

  /** Borrows a connection. One that arrives inside someone's transaction stays in it. */
  public static WriteSession borrow(
      DataSource dataSource, Optional<Dialect> dialect, Limits limits) {
    try {
      return ConnectionBorrower.from(dataSource, dialect, limits);
    } catch (SQLException failure) {
      throw unreachable(failure);
    }
  }

  /** Joins the caller's transaction, or starts one if auto-commit is on. */
  public static WriteSession on(Connection connection, Optional<Dialect> dialect, Limits limits) {
    try {
      WriteSession session = open(connection, false, dialect, limits);
      try {
        if (connection.getAutoCommit()) {
          session.transaction().begin(session.has(Writer.Feature.READ_COMMITTED));
        } else {
          session.transaction().join(session.hasSavepoints());
        }
      } catch (SQLException | RuntimeException failure) {
        session.close();
        throw failure;
      }
      return session;
    } catch (SQLException failure) {
      throw unreachable(failure);
    }
  }

  /** A link whose transaction is yet to be begun or joined. */
  static WriteSession open(
      Connection connection, boolean borrowed, Optional<Dialect> chosen, Limits limits)
      throws SQLException {
    JdbcStatements statements = new JdbcStatements(connection);
    Transaction transaction = new Transaction(statements, borrowed);
    Watchdog watchdog = new Watchdog(statements, limits.timeout(), limits.cancellation());
    try {
      transaction.noteArrival();
      Dialect dialect = chosen.isPresent() ? chosen.get() : Dialects.load().of(statements);
      return new WriteSession(statements, dialect, transaction, watchdog);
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
