package dev.assay.internal.plan;

import dev.assay.catalog.Table;
import dev.assay.dialect.QueryStrategy;
import dev.assay.rule.Measure;
import dev.assay.rule.Scan;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.util.Lists;
import java.util.List;
import java.util.Optional;

/** One statement, and the measures that it answers. */
public record Batch(Scan scan, List<Measure> measures) {
  /** The aggregates, each once. */
  public List<Expr> aggregates() {
    return measures.stream().flatMap(measure -> measure.aggregates().stream()).distinct().toList();
  }

  public Select select() {
    return scan.select(aggregates());
  }

  /** The query as the dialect would have it, where {@code table} is the suite's. */
  public QueryStrategy.Rewritten rewritten(Optional<Table> table, PlanningContext context) {
    if (scan.rowLocators().isPresent()) {
      List<Expr> items = Lists.with(aggregates(), scan.rowLocators().get());
      return new QueryStrategy.Rewritten(scan.select(items), aggregates().subList(0, 1));
    }
    return table
        .filter(own -> scan.cost() == Scan.Cost.ROWS && own.source().equals(scan.rows().from()))
        .map(own -> context.dialect().strategy().rewrite(select(), own, context.samples()))
        .orElseGet(() -> new QueryStrategy.Rewritten(select(), List.of()));
  }
}
