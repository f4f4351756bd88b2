package dev.assay.internal.plan;

import dev.assay.addon.Ranges;
import dev.assay.internal.checks.NullRule;
import dev.assay.rule.BadRows;
import dev.assay.rule.Field;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.SqlFunction;
import dev.assay.util.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * The rows that are bad beside the one before them, found in one scan and with no sort of all rows.
 *
 * <p>Rows are first sorted among those with the same leading key. That gives all but the first its
 * predecessor. The first and the last, the range's <em>edges</em>, are sorted again within a wider
 * range, where a first row follows the last of the range before. The widest range holds all that is
 * left. Other rows go on only if they are bad, and stay in partitions of their own.
 */
record SequenceByRanges(ScopedRows rows, List<Field> order, BinaryOperator<Expr> isBad)
    implements BadRows {
  private static final String ALIAS = "ranged";
  private static final Expr BEFORE = Expr.name(ALIAS, "predecessor");
  private static final Expr EDGE = Expr.name(ALIAS, "edge");
  private static final Expr ONE = Expr.literal(1);

  SequenceByRanges {
    // A type without an order is refused now, while that is still an error of the one check.
    order.forEach(Field::ordered);
  }

  @Override
  public Select select(List<Expr> items) {
    List<Expr> keys =
        SubqueryLabels.labelled("o", order.stream().map(SequenceByRanges::key).toList());
    List<Expr> groups = SubqueryLabels.labelled("g", rows.segments());
    List<Expr> carried = Lists.plus(SubqueryLabels.labelled("c", items), Lists.plus(groups, keys));
    Pass pass =
        new Pass(
            SubqueryLabels.references(ALIAS, carried),
            SubqueryLabels.references(ALIAS, groups),
            SubqueryLabels.references(ALIAS, keys));
    Expr bad = isBad.apply(pass.value(), BEFORE);
    Select sorted = pass.first(rows.select(carried).where(NullRule.all(order)));
    for (List<Expr> range :
        Lists.with(Ranges.widening(order.get(0).type(), pass.leadingKey()), List.<Expr>of())) {
      sorted = pass.next(sorted, range).where(EDGE.isNotNull().or(bad));
    }
    return Select.of(SubqueryLabels.restored(ALIAS, "c", items), sorted.as(ALIAS)).where(bad);
  }

  /** Adding zero makes one value of the two zeros, which some sorts tell apart. */
  private static Expr key(Field field) {
    return field.isFloating()
        ? SqlFunction.PLUS.of(field.ordered(), Expr.literal(0))
        : field.ordered();
  }

  /** One sort within ranges, which adds each row's predecessor and whether it is an edge. */
  private record Pass(List<Expr> carried, List<Expr> groups, List<Expr> keys) {
    Expr leadingKey() {
      return keys.get(0);
    }

    Expr value() {
      return keys.get(keys.size() - 1);
    }

    Select first(Select scan) {
      List<Expr> partition = partition(List.of(leadingKey()));
      Expr before = SqlFunction.LAG.of(value()).over(partition, keys);
      Expr after = SqlFunction.LEAD.of(value()).over(partition, keys);
      return select(scan, before, before.isNull().or(after.isNull()));
    }

    Select next(Select narrower, List<Expr> range) {
      List<Expr> partition = partition(Lists.with(range, EDGE.isNull().then(leadingKey())));
      // Of two edges that tie, the one that was first must stay first.
      List<Expr> order = Lists.with(keys, new Expr.Case(BEFORE.isNull(), Expr.literal(0), ONE));
      Expr before = SqlFunction.LAG.of(value()).over(partition, order);
      Expr after = SqlFunction.LEAD.of(value()).over(partition, order);
      return select(
          narrower,
          SqlFunction.COALESCE.of(BEFORE, before),
          EDGE.isNotNull().and(before.isNull().or(after.isNull())));
    }

    /**
     * A planner that took a declared key's partitions for single rows would only find more edges.
     */
    private List<Expr> partition(List<Expr> range) {
      return Lists.plus(groups, range).stream().map(SqlFunction.UNKEYED::of).toList();
    }

    private Select select(Select from, Expr before, Expr isEdge) {
      List<Expr> items = new ArrayList<>(carried);
      items.add(before.as("predecessor"));
      items.add(isEdge.then(ONE).as("edge"));
      return Select.of(items, from.as(ALIAS));
    }
  }
}
