package dev.assay.internal.checks;

import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Measurement;
import dev.assay.rule.Metric;
import dev.assay.rule.Observation;
import dev.assay.rule.Rows;
import dev.assay.sql.Aggregation;
import java.util.List;
import java.util.Optional;

/** The number of different values. */
public record DistinctCount(String column, boolean approximate) implements Metric {
  @Override
  public Description describe() {
    return Descriptions.of(
        approximate ? "approximateDistinctCount" : "distinctCount", List.of(column));
  }

  @Override
  public Dimension dimension() {
    return Dimension.UNIQUENESS;
  }

  @Override
  public Measurement<Optional<Observation>> measure(Rows rows) {
    Aggregation count =
        approximate ? Aggregation.APPROXIMATE_COUNT_DISTINCT : Aggregation.COUNT_DISTINCT;
    return Measurement.of(List.of(count.of(rows.column(column).key())), RowCount::counted);
  }
}
