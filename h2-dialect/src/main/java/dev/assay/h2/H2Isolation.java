package dev.assay.h2;

import dev.assay.dialect.Problem;
import dev.assay.dialect.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;

/** What H2's isolation levels let a statement see. */
record H2Isolation(int level) {
  /** H2's own level, which no JDBC constant names: one snapshot of all tables. */
  static final H2Isolation SNAPSHOT = new H2Isolation(6);

  static H2Isolation of(Statements statements) throws SQLException {
    return new H2Isolation(statements.connection().getTransactionIsolation());
  }

  /** True of SERIALIZABLE too. */
  boolean keepsSnapshot() {
    return level >= SNAPSHOT.level;
  }

  /** Throws if the query could see rows that the database never held together. */
  void refuse(String sql, Set<H2Object> used, H2Objects objects, Statements statements)
      throws SQLException {
    if (level == Connection.TRANSACTION_READ_UNCOMMITTED && tables(used) > 0) {
      throw new Problem.Failure(
          Problem.Reach.CHECK,
          "at READ UNCOMMITTED, H2 shows changes that others may yet roll back;"
              + " use READ COMMITTED or SERIALIZABLE");
    } else if (level == Connection.TRANSACTION_REPEATABLE_READ
        && tables(H2Plan.of(sql, statements).uses(objects)) > 1) {
      throw new Problem.Failure(
          Problem.Reach.CHECK,
          "this reads several tables, and at REPEATABLE READ H2 shows each as it was at another"
              + " moment; use SERIALIZABLE or READ COMMITTED");
    }
  }

  private static long tables(Set<H2Object> used) {
    return used.stream().filter(H2Object::isTable).count();
  }
}
