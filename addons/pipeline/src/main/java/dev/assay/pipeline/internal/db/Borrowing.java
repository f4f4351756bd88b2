package dev.assay.pipeline.internal.db;

import dev.assay.AssayException;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * Borrows a connection, and finds out whose transaction it is in. With auto-commit off, a pool's
 * connection and a transaction manager's look alike. To commit the manager's would defeat its
 * rollback, and not to commit the pool's would lose the work.
 */
final class Borrowing {
  private static final String HIKARI = "com.zaxxer.hikari.HikariDataSource";
  private static final String MARK = "SAVEPOINT assay_borrowed";

  private final DataSource source;
  private final Limits limits;
  private Link link;

  private Borrowing(DataSource source, Limits limits, Link link) {
    this.limits = limits;
    this.source = source;
    this.link = link;
  }

  static Link from(DataSource source, Optional<Dialect> dialect, Limits limits)
      throws SQLException {
    Borrowing borrowing =
        new Borrowing(source, limits, Links.open(source.getConnection(), true, dialect, limits));
    try {
      return borrowing.enter();
    } catch (SQLException | RuntimeException failure) {
      borrowing.link.close();
      throw failure;
    }
  }

  private Link enter() throws SQLException {
    if (!link.connection().getAutoCommit()) {
      Holder holder = holder();
      if (holder == Holder.OWNER) {
        link.transaction().join(link.hasSavepoints());
        return link;
      } else if (holder == Holder.UNKNOWN || holdsWork()) {
        throw new AssayException(
            "the data source gave a connection with auto-commit off, and Assay cannot tell who will"
                + " commit it; to load in your transaction pass its Connection, and otherwise use"
                + " a pool that shares no connection and leaves no work on one");
      }
      // A pool opens a transaction to set up a connection, and a rollback would take that back.
      link.connection().commit();
    }
    link.transaction().begin(link.vendor());
    return link;
  }

  private Holder holder() throws SQLException {
    Optional<SpringProxy> spring = SpringProxy.of(source);
    if (spring.isPresent()) {
      Holder holder = spring.get().holder();
      return holder == Holder.UNKNOWN && holdsWork() ? Holder.OWNER : holder;
    } else if (source.getClass().getName().equals(HIKARI)) {
      // Known by name, since asking a pool that has no second connection means waiting for one.
      return Holder.NOBODY;
    }
    boolean isUnused = link.transaction().arrivedIdle() && !holdsWork();
    if ((isUnused && !outlivesHandingBack()) || !isHandedOutTwice()) {
      return Holder.NOBODY;
    } else if (isUnused && link.transaction().isOpen()) {
      link.connection().rollback();
    }
    return isUnused ? Holder.UNKNOWN : Holder.OWNER;
  }

  private boolean holdsWork() throws SQLException {
    return link.dialect().transactions().mayHoldWork(link.statements())
        || (!link.transaction().arrivedIdle() && !link.vendor().writtenTables(link).isEmpty());
  }

  /** Most pools end the transaction of a connection that comes back. This needs no second one. */
  private boolean outlivesHandingBack() throws SQLException {
    link.execute(link.hasSavepoints() ? MARK : "SELECT 1");
    boolean driverTells = link.transaction().isOpen();
    link.close();
    link = Links.open(source.getConnection(), true, Optional.of(link.dialect()), limits);
    if (driverTells) {
      return !link.transaction().arrivedIdle();
    }
    try {
      link.execute("ROLLBACK TO " + MARK);
      return true;
    } catch (SQLException noSuchSavepoint) {
      return false;
    }
  }

  private boolean isHandedOutTwice() throws SQLException {
    try (Connection another = source.getConnection()) {
      boolean same = session(new Statements(another)) == session(link.statements());
      if (!same && !another.getAutoCommit()) {
        // The pool would roll back a connection that was used, and with it its own set-up.
        another.commit();
      }
      return same;
    }
  }

  private long session(Statements statements) throws SQLException {
    return statements.list("SELECT " + link.vendor().sessionId(), row -> row.getLong(1)).get(0);
  }
}
