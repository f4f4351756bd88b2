package dev.assay.redshift;

import dev.assay.catalog.CheckException;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Measurement;
import dev.assay.rule.Metric;
import dev.assay.rule.Observation;
import dev.assay.rule.Rows;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.Source;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A column of SVV_TABLE_INFO. That view omits a table that is empty. */
enum HealthFigure implements Metric {
  ESTIMATED_ROWS("estimatedRows", "estimated rows", "CAST(estimated_visible_rows AS BIGINT)", 0),
  STALE_STATISTICS("staleStatisticsPercent", "stale statistics percent", "stats_off", 0),
  UNSORTED("unsortedPercent", "unsorted percent", "COALESCE(unsorted, 0)", 0),
  SKEW("skew", "skew", "COALESCE(skew_rows, 1)", 1);

  private final String kind;
  private final String words;
  private final String sql;
  private final long whenEmpty;

  HealthFigure(String kind, String words, String sql, long whenEmpty) {
    this.kind = kind;
    this.words = words;
    this.sql = sql;
    this.whenEmpty = whenEmpty;
  }

  @Override
  public Description describe() {
    return Description.of(kind, List.of(), words);
  }

  @Override
  public Dimension dimension() {
    return this == ESTIMATED_ROWS ? Dimension.COMPLETENESS : Metric.super.dimension();
  }

  @Override
  public Measurement<Optional<Observation>> measure(Rows rows) {
    Source info = infoOf(rows);
    return new Measurement<>(
        List.of(
            rows.measure(info, Aggregation.ROWS.of()),
            rows.measure(info, Aggregation.MAX.of(Expr.name(words)))),
        readings ->
            (readings.count(0) == 0 ? Optional.<Object>of(whenEmpty) : readings.value(1))
                .map(figure -> Observation.ofCount((Number) figure)));
  }

  /** The same source for every figure, so that they share a statement. */
  private static Source infoOf(Rows rows) {
    if (!(rows.table().facts() instanceof LocalRelation table && table.isTable())) {
      throw new CheckException(
          "table health is known only for a Redshift table in the connected database, not for a"
              + " view, a query or an external table");
    } else if (!table.mayReadHealth()) {
      throw new CheckException(
          "the user lacks the privilege to read table health; grant SELECT on svv_table_info");
    }
    return table
        .info(
            Stream.of(values()).map(figure -> Expr.template(figure.sql).as(figure.words)).toList())
        .as("health");
  }
}
