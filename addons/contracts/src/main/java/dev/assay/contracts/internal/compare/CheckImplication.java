package dev.assay.contracts.internal.compare;

import static java.util.stream.Collectors.toSet;

import dev.assay.Check;
import dev.assay.Severity;
import dev.assay.Tolerance;
import dev.assay.rule.Description;
import dev.assay.rule.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says whether data that passes some checks must pass another. In doubt, it need not. */
final class CheckImplication {
  private final Map<String, List<Check>> byColumn = new HashMap<>();

  CheckImplication(List<Check> checks) {
    for (Check check : checks) {
      keys(check)
          .forEach(key -> byColumn.computeIfAbsent(key, first -> new ArrayList<>()).add(check));
    }
  }

  /** The checks that share a column with this one. */
  List<Check> about(Check check) {
    return keys(check).stream()
        .flatMap(key -> byColumn.getOrDefault(key, List.of()).stream())
        .toList();
  }

  boolean imply(Check wanted) {
    List<Check> given = about(wanted).stream().filter(check -> isAsFirm(check, wanted)).toList();
    Description rule = wanted.rule().describe();
    // Two checks that each tolerate some rows can together let more through than one.
    boolean addsUp = !wanted.tolerance().equals(Tolerance.NONE);
    List<Constraint> demands = Constraint.of(rule);
    return given.stream().anyMatch(check -> meets(List.of(check), demands))
        || (!addsUp && meets(given, demands));
  }

  private static boolean meets(List<Check> checks, List<Constraint> demands) {
    List<Constraint> given =
        checks.stream().flatMap(check -> Constraint.of(check.rule().describe()).stream()).toList();
    return demands.stream()
        .allMatch(wanted -> given.stream().anyMatch(demand -> demand.implies(wanted)));
  }

  private static boolean isAsFirm(Check check, Check wanted) {
    Tolerance own = check.tolerance();
    Tolerance other = wanted.tolerance();
    return (check.severity() == Severity.BLOCKING || wanted.severity() == Severity.WARNING)
        && conditions(check).equals(conditions(wanted))
        && check.segments().equals(wanted.segments())
        && (own.amount().signum() == 0
            || (own.unit() == other.unit() && own.amount().compareTo(other.amount()) <= 0));
  }

  private static Set<Description> conditions(Check check) {
    return check.conditions().stream().map(Rule::describe).collect(toSet());
  }

  private static List<String> keys(Check check) {
    List<String> columns = check.rule().describe().columns();
    return columns.isEmpty() ? List.of("") : columns;
  }
}
