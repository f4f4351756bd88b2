package dev.assay.trino;

import dev.assay.dialect.QueryStrategy;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import java.util.ArrayList;
import java.util.List;

/** The forms of query that Trino spreads over its workers. */
final class TrinoStrategy implements QueryStrategy {
  private static final String KNOWN = "known";

  /**
   * By default a query has at most a million characters. Each aggregate also becomes generated
   * code, of which the JVM takes 64 kB in a method.
   */
  @Override
  public Limits limits() {
    return Limits.of(250, 400_000);
  }

  @Override
  public boolean isDistributed() {
    return true;
  }

  /** Each worker drops its repeated parents before it sends them on. */
  @Override
  public Select withoutParent(
      Select children, List<Expr> childKey, Source parents, List<Expr> parentKey) {
    List<Expr> items = new ArrayList<>();
    List<Expr> same = new ArrayList<>();
    for (int i = 0; i < parentKey.size(); i++) {
      items.add(parentKey.get(i).as("k" + i));
      same.add(Expr.name(KNOWN, "k" + i).equalTo(childKey.get(i)));
    }
    Source known = Select.of(items, parents).groupBy(parentKey).as(KNOWN);
    return Select.of(
            children.items(), new Source.Join(children.from(), known, Expr.allOf(same), true))
        .where(children.where())
        .where(Expr.name(KNOWN, "k0").isNull());
  }
}
