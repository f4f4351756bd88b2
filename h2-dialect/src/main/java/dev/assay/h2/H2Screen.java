package dev.assay.h2;

import static dev.assay.h2.H2Syntax.SYNTAX;

import dev.assay.dialect.Statements;
import dev.assay.sql.Select;
import java.sql.SQLException;
import java.util.Set;

/** Sees each query of a run: stops one that would write or mislead, and notes what it reads. */
record H2Screen(Statements statements, H2Mode mode, H2Isolation isolation, H2Watch watch) {

  void admit(Select query) throws SQLException {
    String sql = query.sql(SYNTAX);
    mode.refuse(sql);
    H2Objects objects = watch.look();
    H2Words words = H2Words.ofSql(sql);
    H2WriteGuard.refuse(sql, words, objects);
    Set<H2Object> used = objects.reachedFrom(objects.namedBy(words));
    isolation.refuse(sql, used, objects, statements);
    watch.add(used);
    if (used.stream().anyMatch(H2Object::isView)) {
      H2Plan.of(sql, statements).refuseOutdatedViews(used, objects);
    }
  }
}
