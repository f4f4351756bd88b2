package dev.assay.internal.checks;

import dev.assay.rule.AggregateRule;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Field;
import dev.assay.rule.Measurement;
import dev.assay.rule.Observation;
import dev.assay.rule.Rows;
import dev.assay.rule.Verdict;
import dev.assay.sql.Aggregation;
import dev.assay.text.Text;
import dev.assay.util.Arguments;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Each of the values occurs in the column. */
public record ContainsAll(String column, Set<Object> values) implements AggregateRule {
  /** Each value is a count of its own, and a select list has room for 1,664. */
  static final int MOST_VALUES = 1_000;

  public ContainsAll {
    Arguments.check(
        values.size() <= MOST_VALUES,
        "containsAll takes at most 1,000 values; put more in a table that references() this one");
  }

  @Override
  public Description describe() {
    return Descriptions.of("containsAll", List.of(column), values);
  }

  @Override
  public Dimension dimension() {
    return Dimension.COMPLETENESS;
  }

  @Override
  public Measurement<Verdict> measure(Rows rows) {
    Field field = rows.column(column);
    List<Object> wanted = List.copyOf(values);
    return Measurement.of(
        wanted.stream().map(value -> Aggregation.rowsWhere(field.in(List.of(value)))).toList(),
        counts -> {
          List<Object> missing =
              IntStream.range(0, wanted.size())
                  .filter(i -> counts.count(i) == 0)
                  .mapToObj(wanted::get)
                  .toList();
          return Verdict.of(
              missing.isEmpty(),
              missing.isEmpty() ? "no value is missing" : "missing: " + Text.list(missing),
              Observation.ofCount((long) missing.size()));
        });
  }
}
