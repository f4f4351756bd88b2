package dev.assay;

import dev.assay.rule.AggregateRule;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rule;
import dev.assay.rule.SchemaRule;
import dev.assay.rule.SetRule;
import dev.assay.util.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks on one column, to which each further call adds one. Only a chain of one check can be
 * tuned.
 */
public abstract sealed class ColumnChain
    extends ColumnChecks<
        ColumnChain.Several, ColumnChain.Several, ColumnChain.Several, ColumnChain.Several> {
  private final List<Check> checks;

  private ColumnChain(String column, List<Check> checks) {
    super(column);
    this.checks = checks;
  }

  /** The checks so far. */
  public List<Check> checks() {
    return checks;
  }

  @Override
  final Several row(RowRule rule) {
    return plus(rule);
  }

  @Override
  final Several set(SetRule rule) {
    return plus(rule);
  }

  @Override
  final Several aggregate(AggregateRule rule) {
    return plus(rule);
  }

  @Override
  final Several schema(SchemaRule rule) {
    return plus(rule);
  }

  private Several plus(Rule rule) {
    return new Several(column, Lists.with(checks, Check.of(rule)));
  }

  private Object identity() {
    return checks.size() == 1 ? checks.get(0) : checks;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return identity().equals(other instanceof ColumnChain chain ? chain.identity() : other);
  }

  @Override
  public final int hashCode() {
    return identity().hashCode();
  }

  @Override
  public final String toString() {
    return identity().toString();
  }

  /** Two or more checks. To tune one of them, write it on its own. */
  public static final class Several extends ColumnChain implements Expectation {
    private Several(String column, List<Check> checks) {
      super(column, checks);
    }
  }

  /** A chain of one check. */
  public abstract static sealed class Single extends ColumnChain {
    private Single(String column, Rule rule) {
      super(column, List.of(Check.of(rule)));
    }

    public Check check() {
      return checks().get(0);
    }
  }

  /** One row rule, which can also be a condition. */
  public static final class OfRowRule extends Single implements RowExpectation {
    OfRowRule(String column, RowRule rule) {
      super(column, rule);
    }

    @Override
    public RowRule rule() {
      return (RowRule) check().rule();
    }
  }

  /** One set rule, such as {@code unique}. */
  public static final class OfSetRule extends Single implements FailingRowsExpectation {
    OfSetRule(String column, SetRule rule) {
      super(column, rule);
    }
  }

  /** One aggregate rule, such as {@code freshWithin}. */
  public static final class OfAggregateRule extends Single implements AggregateExpectation {
    OfAggregateRule(String column, AggregateRule rule) {
      super(column, rule);
    }
  }

  /** One schema rule, such as {@code exists}. */
  public static final class OfSchemaRule extends Single implements SingleExpectation {
    OfSchemaRule(String column, SchemaRule rule) {
      super(column, rule);
    }
  }
}
