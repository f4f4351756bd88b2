package dev.assay.h2;

import dev.assay.dialect.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sees each statement of a run: stops one that would write or mislead, and notes what it reads. */
record H2Guard(Statements statements, H2Mode mode, H2Isolation isolation, H2ChangeTracker changes)
    implements Statements {
  @Override
  public Connection connection() {
    return statements.connection();
  }

  @Override
  public long execute(String sql) throws SQLException {
    admit(sql);
    return statements.execute(sql);
  }

  @Override
  public <T> T query(String sql, int fetchSize, Reader<T> reader) throws SQLException {
    admit(sql);
    return statements.query(sql, fetchSize, reader);
  }

  /** These hold no SQL of the caller's. */
  @Override
  public <T> List<T> list(String sql, Reader<T> row, @Nullable Object... parameters)
      throws SQLException {
    return statements.list(sql, row, parameters);
  }

  private void admit(String sql) throws SQLException {
    mode.refuse(sql);
    H2Objects objects = changes.look();
    H2Identifiers words = H2Identifiers.ofSql(sql);
    H2ReadOnly.refuse(sql, words, objects);
    Set<H2Object> used = objects.reachedFrom(objects.namedBy(words));
    isolation.refuse(sql, used, objects, statements);
    changes.add(used);
    if (sql.startsWith("SELECT") && used.stream().anyMatch(H2Object::isView)) {
      H2Plan.of(sql, statements).refuseOutdatedViews(used, objects);
    }
  }
}
