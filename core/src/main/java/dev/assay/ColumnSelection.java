package dev.assay;

import dev.assay.catalog.TypeFamily;
import dev.assay.rule.ColumnTemplate;
import dev.assay.util.Arguments;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The columns that fit a name pattern or a type. They are looked up when the suite runs.
 *
 * <pre>{@code
 * columnsNamed("*_id").each(id -> id.notNull())
 * }</pre>
 */
public final class ColumnSelection {
  private final String glob;
  private final Set<TypeFamily> families;

  ColumnSelection(String glob, List<TypeFamily> families) {
    Arguments.check(!families.isEmpty(), "give at least one type");
    this.glob = Arguments.name(glob, "name pattern");
    this.families = Set.copyOf(families);
  }

  /**
   * The same checks on each column. It is an error if no column fits, except for {@code isAbsent}.
   */
  public Expectation each(Function<Column, Expectation> checks) {
    return Group.of(List.of(checks.apply(new Column(ColumnTemplate.PLACEHOLDER))))
        .map(
            check ->
                check.withRule(new ColumnTemplate(glob, families, check.rule(), Optional.empty())));
  }
}
