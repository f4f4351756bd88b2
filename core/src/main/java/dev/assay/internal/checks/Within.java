package dev.assay.internal.checks;

import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Field;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.Text;
import dev.assay.util.Arguments;
import java.time.Duration;
import java.util.List;

/** Each time is no further than a duration from another of its row, either way. */
public record Within(String column, Duration limit, String other) implements RowRule {
  private static final Duration LONGEST = Duration.ofDays(365_250);

  public Within {
    Arguments.check(
        Arguments.duration(limit).compareTo(LONGEST) <= 0 && limit.toNanosPart() % 1_000_000 == 0,
        "the duration is at most 1,000 years, in whole milliseconds");
  }

  @Override
  public Description describe() {
    Description from = ComparesTo.argument(other);
    return Description.of(
        "within",
        List.of(column),
        "within " + Text.duration(limit) + " of " + from.text(),
        limit,
        from);
  }

  @Override
  public Dimension dimension() {
    return Dimension.CONSISTENCY;
  }

  @Override
  public Expr holds(Rows row) {
    Field left = Times.column(row, column);
    Field right = Times.column(row, other);
    return notLater(left, right).and(notLater(right, left));
  }

  /** Adds, because PostgreSQL refuses to subtract an infinite timestamp. */
  private Expr notLater(Field time, Field start) {
    Expr from =
        start.family() == TypeFamily.DATE
            ? start.value().cast("TIMESTAMP")
            : Times.beside(start, time);
    Expr latest = SqlFunction.PLUS_MILLISECONDS.of(from, Expr.literal(limit.toMillis()));
    return Times.beside(time, start).is(Comparison.AT_MOST, latest);
  }
}
