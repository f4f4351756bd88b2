package dev.assay.internal.plan;

import dev.assay.Sample;
import dev.assay.addon.CheckRows;
import dev.assay.addon.FailingRows;
import dev.assay.dialect.QueryStrategy;
import dev.assay.rule.BadRows;
import dev.assay.rule.Field;
import dev.assay.rule.Readings;
import dev.assay.rule.Rows;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The queries for a check's samples and for all its failing rows, with sensitive columns masked.
 *
 * @param sampled the labelled items of a sample
 * @param listed the items of the violation query
 * @param masks whether a column of the scope is masked
 */
public record BadRowQueries(
    Rows scope, BadRows rows, List<Expr> sampled, List<Expr> listed, Predicate<Field> masks) {
  public Select samples() {
    return rows.select(sampled);
  }

  /** Samples of rows that the count has already found. */
  public Select samplesAt(String rowLocators, QueryStrategy strategy) {
    if (rows instanceof SharedKeyRows shared) {
      Optional<Expr> keys = strategy.keysAt(shared.columns(), rowLocators);
      if (keys.isPresent()) {
        return shared.selectAmong(keys.get(), sampled);
      }
    }
    return scope
        .select(sampled)
        .where(strategy.rowsAt(rowLocators))
        .where(rows.condition().orElse(Constant.TRUE));
  }

  public Select violations() {
    return rows.select(listed);
  }

  /** As {@link #violations}, with every column named, and in a type that a run can read. */
  FailingRows export() {
    Optional<CheckRows> unmasked =
        rows instanceof OtherRows
            ? Optional.empty()
            : Optional.of(new CheckRows(scope, rows, ((ScopedRows) scope).columnsRead()));
    List<Field> fields = SampleMasker.fields(scope);
    return new FailingRows(
        fields.stream().map(Field::name).toList(),
        rows.select(
            fields.stream().map(field -> SampleMasker.exported(field, masks.test(field))).toList()),
        unmasked);
  }

  /** A row of {@link #samples}. */
  public Sample sample(Readings row) {
    return SampleMasker.sample(labels(), row.values());
  }

  /** The names of a sample's columns. */
  List<String> labels() {
    return sampled.stream().map(item -> ((Expr.As) item).label()).toList();
  }
}
