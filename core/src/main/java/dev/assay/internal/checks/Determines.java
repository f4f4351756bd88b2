package dev.assay.internal.checks;

import dev.assay.rule.BadRows;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.rule.SetRule;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.text.Text;
import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import java.util.List;

/** Rows with one key have one value in each dependent column. */
public record Determines(List<String> columns, List<String> dependents) implements SetRule {
  public Determines {
    Arguments.columns(Lists.plus(columns, Arguments.columns(dependents)));
  }

  @Override
  public Description describe() {
    return Description.of(
        "determines", columns, "determines " + Text.columns(dependents), dependents);
  }

  @Override
  public Dimension dimension() {
    return Dimension.CONSISTENCY;
  }

  @Override
  public BadRows badRows(Rows rows) {
    List<Field> key = rows.columns(columns);
    return rows.windowed(
        NullRule.all(key),
        Expr.anyOf(
            rows.columns(dependents).stream().map(each -> varies(rows, key, each)).toList()));
  }

  /** Compares counts, since not every type has a MIN and a MAX. */
  private static Expr varies(Rows rows, List<Field> key, Field dependent) {
    Expr values = countOver(rows, Aggregation.COUNT.of(dependent.key()), key);
    Expr alike = countOver(rows, Aggregation.ROWS.of(), Lists.with(key, dependent));
    return dependent.isPresent().and(values.is(Comparison.GREATER, alike));
  }

  static Expr countOver(Rows rows, Expr count, List<Field> key) {
    return rows.window(count, key.stream().map(Field::key).toList(), List.of(), "");
  }
}
