package dev.assay.internal.plan;

import dev.assay.sql.Expr;
import java.util.List;
import java.util.stream.IntStream;

/** Gives a subquery's columns generated aliases, which no column of the user's can collide with. */
final class SubqueryLabels {
  private SubqueryLabels() {}

  /** The values labelled prefix0, prefix1 and so on, in place of any labels that they had. */
  static List<Expr> labelled(String prefix, List<Expr> values) {
    return IntStream.range(0, values.size())
        .mapToObj(
            i ->
                (values.get(i) instanceof Expr.As labelled ? labelled.value() : values.get(i))
                    .as(prefix + i))
        .toList();
  }

  /** What an outer query calls these labelled items of a subquery. */
  static List<Expr> references(String alias, List<Expr> labelled) {
    return labelled.stream().map(item -> Expr.name(alias, ((Expr.As) item).label())).toList();
  }

  /** Items that a subquery carried under {@link #labelled}, with their first labels again. */
  static List<Expr> restored(String alias, String prefix, List<Expr> items) {
    return IntStream.range(0, items.size())
        .mapToObj(
            i -> {
              Expr carried = Expr.name(alias, prefix + i);
              return items.get(i) instanceof Expr.As labelled
                  ? carried.as(labelled.label())
                  : carried;
            })
        .toList();
  }
}
