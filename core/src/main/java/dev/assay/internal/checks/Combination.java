package dev.assay.internal.checks;

import static java.util.stream.Collectors.joining;

import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.rule.Rule;
import dev.assay.sql.Expr;
import dev.assay.util.Arguments;
import java.util.List;
import java.util.stream.Stream;

/** Row rules joined by SQL's three-valued logic. */
public record Combination(Combination.Kind kind, List<RowRule> rules) implements RowRule {
  private static final int MOST_LEVELS = 50;
  private static final int MOST_RULES = 10_000;

  /** The operator. */
  public enum Kind {
    ALL_OF("allOf"),
    ANY_OF("anyOf"),
    NOT("not");

    private final String method;

    Kind(String method) {
      this.method = method;
    }
  }

  public Combination {
    Arguments.check(!rules.isEmpty(), "give at least one rule");
    requireWithinLimits(rules);
  }

  /** Walks level by level, because everything else that walks the tree recurses. */
  private static void requireWithinLimits(List<RowRule> rules) {
    int size = 0;
    List<RowRule> level = rules;
    for (int depth = 1; !level.isEmpty(); depth++) {
      size += level.size();
      Arguments.check(
          depth <= MOST_LEVELS,
          "allOf, anyOf and not nest at most 50 levels deep; give many rules to one call");
      Arguments.check(
          size <= MOST_RULES,
          "allOf, anyOf and not join at most 10,000 rules; use in() or references() for many values");
      level =
          level.stream()
              .flatMap(
                  rule ->
                      rule instanceof Combination inner ? inner.rules().stream() : Stream.empty())
              .limit(MOST_RULES)
              .toList();
    }
  }

  @Override
  public Description describe() {
    List<Description> parts = rules.stream().map(Rule::describe).toList();
    String words = parts.stream().map(Description::text).collect(joining("; ", " (", ")"));
    return Description.of(
        kind.method, List.of(), Descriptions.words(kind.method) + words, parts.toArray());
  }

  @Override
  public Dimension dimension() {
    List<Dimension> all = rules.stream().map(Rule::dimension).distinct().toList();
    return all.size() == 1 ? all.get(0) : Dimension.CONSISTENCY;
  }

  @Override
  public Expr holds(Rows row) {
    List<Expr> parts = rules.stream().map(rule -> rule.holds(row)).toList();
    return switch (kind) {
      case ALL_OF -> Expr.allOf(parts);
      case ANY_OF -> Expr.anyOf(parts);
      case NOT -> parts.get(0).not();
    };
  }

  @Override
  public boolean reportsSkippedRows() {
    return rules.stream().anyMatch(RowRule::reportsSkippedRows);
  }
}
