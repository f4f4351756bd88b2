package dev.assay.postgres;

import dev.assay.catalog.Table;
import dev.assay.dialect.QueryStrategy.Rewritten;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Counts many cheap rules on only the rows that break one. Each aggregate costs a little on every
 * row, and one {@link GateCondition} for all of them costs much less. The remaining aggregates take
 * a second pass in the same statement, so the table must fit in the cache.
 */
final class CleanRowGate {
  /** With fewer rules, the second pass costs more than the gate saves. */
  static final int LEAST_RULES = 32;

  /**
   * Bad rows are spread over 2 to this power buckets, and each gives one row locator for each rule.
   */
  private static final int BUCKET_BITS = 7;

  private static final int MOST_LOCATORS = 20;

  private CleanRowGate() {}

  static Optional<Rewritten> apply(Select select, Table table, int samples) {
    GateCondition gate = new GateCondition(table);
    List<Expr> gated =
        select.items().stream()
            .filter(
                item ->
                    item instanceof Expr.Aggregate count
                        && count.function() == Aggregation.ROWS
                        && gate.admit(count.filter()))
            .toList();
    return LargeTable.of(table)
        .filter(
            large ->
                large.fitsInCache() && select.groupBy().isEmpty() && gated.size() >= LEAST_RULES)
        .map(
            large ->
                rewrite(
                    select,
                    gated,
                    gate.condition(),
                    large.showsRowLocators() && samples <= MOST_LOCATORS ? samples : 0));
  }

  private static Rewritten rewrite(Select select, List<Expr> gated, Expr gate, int rowLocators) {
    List<Expr> others = new ArrayList<>(select.items());
    others.removeAll(Set.copyOf(gated));
    Map<Expr, Expr> columns = new HashMap<>();
    Source source = counts(select.where(gate), gated, rowLocators).as("gated");
    IntStream.range(0, gated.size())
        .forEach(i -> columns.put(gated.get(i), Expr.name("gated", "n" + i)));
    if (!others.isEmpty()) {
      Select totals = select.items(each(others, i -> others.get(i).as("a" + i)));
      source = new Source.Join(totals.as("totals"), source, Constant.TRUE, false);
      IntStream.range(0, others.size())
          .forEach(i -> columns.put(others.get(i), Expr.name("totals", "a" + i)));
    }
    List<Expr> located = rowLocators == 0 ? List.of() : gated;
    List<Expr> items = new ArrayList<>(select.items().stream().map(columns::get).toList());
    items.addAll(each(located, i -> Expr.name("gated", "p" + i)));
    return new Rewritten(Select.of(items, source), located);
  }

  /** The counts n0, n1 and so on, and their row locators p0, p1 and so on if any are wanted. */
  private static Select counts(Select rows, List<Expr> gated, int rowLocators) {
    List<Expr> counts = each(gated, i -> gated.get(i).as("n" + i));
    if (rowLocators == 0) {
      return rows.items(counts);
    }
    // Unlike a list of every bad row, buckets take bounded memory and can be filled in parallel.
    List<Expr> bucket = new ArrayList<>(List.of(RowLocators.PARTITION));
    IntStream.range(0, BUCKET_BITS)
        .forEach(
            bit ->
                bucket.add(
                    Expr.template("hashtid({0}) & " + (1 << bit) + " = 0", RowLocators.TUPLE)));
    List<Expr> perBucket = new ArrayList<>(counts);
    perBucket.add(RowLocators.PARTITION.as("part"));
    perBucket.addAll(
        each(
            gated,
            i ->
                Aggregation.MIN
                    .of(RowLocators.TUPLE)
                    .where(((Expr.Aggregate) gated.get(i)).filter())
                    .as("t" + i)));
    List<Expr> sums =
        new ArrayList<>(
            each(
                gated,
                i ->
                    Expr.template("CAST(COALESCE(SUM({0}), 0) AS BIGINT)", Expr.name("n" + i))
                        .as("n" + i)));
    String first =
        "CAST((array_agg({0}) FILTER (WHERE {1} IS NOT NULL))[1:" + rowLocators + "] AS TEXT)";
    sums.addAll(
        each(
            gated,
            i ->
                Expr.template(
                        first,
                        RowLocators.of(Expr.name("part"), Expr.name("t" + i)),
                        Expr.name("t" + i))
                    .as("p" + i)));
    return Select.of(sums, rows.items(perBucket).groupBy(bucket).as("buckets"));
  }

  private static List<Expr> each(List<Expr> items, IntFunction<Expr> byIndex) {
    return IntStream.range(0, items.size()).mapToObj(byIndex).toList();
  }
}
