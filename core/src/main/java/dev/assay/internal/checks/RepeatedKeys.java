package dev.assay.internal.checks;

import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Measurement;
import dev.assay.rule.Metric;
import dev.assay.rule.Observation;
import dev.assay.rule.Rows;
import java.util.List;
import java.util.Optional;

/** The number of keys that more than one row has. */
public record RepeatedKeys(List<String> columns) implements Metric {
  @Override
  public Description describe() {
    return Descriptions.of("repeatedKeys", columns);
  }

  @Override
  public Dimension dimension() {
    return Dimension.UNIQUENESS;
  }

  @Override
  public Measurement<Optional<Observation>> measure(Rows rows) {
    return new Measurement<>(List.of(rows.repeatedKeys(rows.columns(columns))), RowCount::counted);
  }
}
