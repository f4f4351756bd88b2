package dev.assay.contracts.internal.checks;

import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import java.util.Map;

/**
 * A rule whose values YAML leaves open, as it does {@code 01}: the real column says how to read
 * them.
 *
 * @param likely the reading that names the rule, and that any other kind of column gets
 */
public record ByColumnType(String column, RowRule likely, Map<ValueKind, RowRule> readings)
    implements RowRule {
  @Override
  public Description describe() {
    return likely.describe();
  }

  @Override
  public Dimension dimension() {
    return likely.dimension();
  }

  @Override
  public Expr holds(Rows row) {
    return readings.getOrDefault(ValueKind.of(row.column(column).family()), likely).holds(row);
  }
}
