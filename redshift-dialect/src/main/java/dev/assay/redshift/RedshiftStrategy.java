package dev.assay.redshift;

import static dev.assay.redshift.RedshiftSyntax.SYNTAX;

import dev.assay.catalog.Table;
import dev.assay.dialect.QueryStrategy;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The forms of query that Redshift accepts, and whose answers do not rest on declared keys. */
record RedshiftStrategy(boolean copiesKeys, boolean readsAllPartitions) implements QueryStrategy {
  private static final String KNOWN = "known";
  private static final Pattern ORDERED =
      Pattern.compile("median|listagg|percentile_(cont|disc)", Pattern.CASE_INSENSITIVE);

  /**
   * A select list has 1,600 entries and a statement 16 MB, of which a character can take four
   * bytes.
   */
  @Override
  public Limits limits() {
    return new Limits(
        800, 4_000_000, 65_535, Integer.MAX_VALUE, sql -> Set.of(), RedshiftStrategy::sharesScan);
  }

  @Override
  public boolean isDistributed() {
    return true;
  }

  @Override
  public Source keySource(Select keys, String alias) {
    return copiesKeys ? new Source.Copy(keys, alias) : keys.as(alias);
  }

  /**
   * A left join, since Redshift rewrites correlated subqueries and refuses some of them. Opaque
   * parents are enough to void a foreign key, and the join's own condition stays plain.
   */
  @Override
  public Select withoutParent(
      Select children, List<Expr> childKey, Source parents, List<Expr> parentKey) {
    // A foreign key needs a key on its parent. A copy has none.
    boolean isUnkeyed =
        !(parents instanceof Source.Derived derived)
            || derived.select().items().stream()
                .allMatch(item -> OpaqueKey.isSafe(((Expr.As) item).value()));
    List<Expr> opaque = isUnkeyed ? parentKey : parentKey.stream().map(OpaqueKey::of).toList();
    List<Expr> items = new ArrayList<>();
    List<Expr> same = new ArrayList<>();
    for (int i = 0; i < parentKey.size(); i++) {
      items.add(opaque.get(i).as("k" + i));
      same.add(Expr.name(KNOWN, "k" + i).is(Comparison.EQUAL, childKey.get(i)));
    }
    Source known = Select.of(items, parents).groupBy(opaque).as(KNOWN);
    return Select.of(
            children.items(), new Source.Join(children.from(), known, Expr.allOf(same), true))
        .where(children.where())
        .where(Expr.name(KNOWN, "k0").isNull());
  }

  /**
   * A statement's ordered aggregates must all have one order, and DISTINCT ones may not join them.
   */
  static boolean sharesScan(Expr aggregate) {
    if (aggregate instanceof Expr.Aggregate call) {
      return call.function() != Aggregation.PERCENTILE;
    } else if (aggregate instanceof Expr.Case choice) {
      return sharesScan(choice.then()) && sharesScan(choice.otherwise());
    } else if (aggregate instanceof Expr.Fragment fragment) {
      return SYNTAX.lexicon().names(fragment.sql()).stream().noneMatch(ORDERED.asMatchPredicate());
    }
    return true;
  }

  @Override
  public void checkScan(Table table, Expr filter) {
    if (!readsAllPartitions && table.facts() instanceof Partitions partitions) {
      partitions.requirePrunedBy(filter);
    }
  }
}
