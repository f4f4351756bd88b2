package dev.assay.internal.plan;

import dev.assay.rule.BadRows;
import dev.assay.rule.Measurement;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import java.util.List;
import java.util.Optional;

/** The rows on which a row rule is false. */
record FalseRows(ScopedRows rows, Expr holds) implements BadRows {
  @Override
  public Select select(List<Expr> items) {
    return rows.select(items).where(rows.guarded(rows.applies(), holds.not()));
  }

  @Override
  public Measurement<Long> count() {
    return Measurement.count(rows.count(condition().orElseThrow()));
  }

  @Override
  public Optional<Expr> condition() {
    return Optional.of(rows.guarded(rows.when(), holds.not()));
  }

  /** The number of rows on which the rule is NULL. */
  Measurement<Long> skipped() {
    return Measurement.count(rows.count(rows.guarded(rows.when(), holds.isNull())));
  }
}
