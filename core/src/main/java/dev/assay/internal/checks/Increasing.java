package dev.assay.internal.checks;

import dev.assay.rule.BadRows;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.rule.SetRule;
import dev.assay.sql.Comparison;
import dev.assay.text.Text;
import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import java.util.List;

/** Each value is above the one before it in an ordering or, if not strict, at least equal to it. */
public record Increasing(String column, List<String> order, boolean strict) implements SetRule {
  public Increasing {
    Arguments.columns(Lists.plus(List.of(column), Arguments.columns(order)));
  }

  @Override
  public Description describe() {
    String kind = strict ? "increasingAlong" : "neverDecreasingAlong";
    return Description.of(
        kind, List.of(column), Descriptions.words(kind) + " " + Text.columns(order), order);
  }

  @Override
  public Dimension dimension() {
    return Dimension.CONSISTENCY;
  }

  @Override
  public BadRows badRows(Rows rows) {
    Field field = rows.column(column);
    // The value breaks ties, so that the answer does not depend on how rows happen to be stored.
    // Nothing is above NaN, whether a database sorts it last or compares it with nothing.
    return rows.inSequence(
        Lists.with(rows.columns(order), field),
        (value, before) ->
            value
                .is(strict ? Comparison.AT_MOST : Comparison.LESS, before)
                .or(
                    Numbers.anyNan(
                        field.part(field.type(), value), field.part(field.type(), before))));
  }
}
