package dev.assay.dialect;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.rule.Field;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The choices of query shape that a dialect can make. Every choice gives the same answers. */
public interface Shapes {
  /** What to group and join a key column by. */
  default Expr key(Field field) {
    return field.key();
  }

  /** What to group rows by, to put those with equal values of this expression together. */
  default Expr grouping(Expr key) {
    return key;
  }

  /**
   * Keeps the children that have no parent.
   *
   * @param children a query that can be joined to or filtered further
   * @param childKey its key, which has no NULL part
   * @param parents a query for just the parents' keys, which have no NULL part and may repeat
   * @param parentKey the labels of those keys
   */
  default Select withoutParent(
      Select children, List<Expr> childKey, Source parents, List<Expr> parentKey) {
    Expr same =
        Expr.allOf(
            IntStream.range(0, childKey.size())
                .mapToObj(i -> parentKey.get(i).is(Comparison.EQUAL, childKey.get(i)))
                .toList());
    Select parent = Select.of(List.of(Expr.literal(1)), parents).where(same);
    return children.where(Expr.template("NOT EXISTS {0}", new Expr.Subquery(parent)));
  }

  /** Whether an aggregate can share a statement with others. */
  default boolean sharesScan(Expr aggregate) {
    return true;
  }

  /** The patterns in a piece of SQL, where their number in one statement matters. */
  default Set<String> patternsIn(String sql) {
    return Set.of();
  }

  /** How many different patterns one statement may have. */
  default int mostPatterns() {
    return Integer.MAX_VALUE;
  }

  /** The source on which a key check counts, given the query for its keys. */
  default Source keySource(Select keys, String alias) {
    return keys.as(alias);
  }

  /**
   * Called for every scan of a table, with the condition that limits it.
   *
   * @throws CheckException to refuse the scan
   */
  default void admit(Table table, Expr filter) {}
}
