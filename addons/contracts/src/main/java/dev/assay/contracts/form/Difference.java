package dev.assay.contracts.form;

import dev.assay.Check;
import dev.assay.addon.Unevaluated;
import dev.assay.contracts.internal.read.CustomRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How the rules of an edited contract differ from those before.
 *
 * @param keepsOthers whether every earlier check is still there, and no mistake is new
 * @param added the checks that are new, with their rules
 */
record Difference(boolean keepsOthers, List<Difference.Added> added) {
  /** A new check. */
  record Added(int table, WrittenRule rule, Check check) {}

  /** Leaves out the earlier checks of the rule at the path, which is meant to go. */
  static Difference between(Reading before, List<Object> replaced, Reading after) {
    Map<Object, Integer> earlier = new HashMap<>();
    all(before)
        .filter(each -> !each.rule().path().equals(replaced))
        .forEach(each -> earlier.merge(identity(each), 1, Integer::sum));
    List<Added> added = new ArrayList<>();
    all(after)
        .forEach(
            each -> {
              if (earlier.merge(identity(each), -1, Integer::sum) < 0) {
                added.add(each);
              }
            });
    return new Difference(
        earlier.values().stream().allMatch(left -> left <= 0)
            && after.diagnostics().mistakes().size() <= before.diagnostics().mistakes().size(),
        added);
  }

  /** The rule that holds the check, if that is all that changed. */
  Optional<WrittenRule> only(int table, WantedCheck wanted) {
    return added.stream()
        .filter(
            each ->
                keepsOthers
                    && added.size() == 1
                    && each.table() == table
                    && wanted.isMetBy(each.check()))
        .map(Added::rule)
        .findFirst();
  }

  private static Stream<Added> all(Reading reading) {
    return IntStream.range(0, reading.parsed().tables().size())
        .boxed()
        .flatMap(
            table ->
                reading.rules(table).stream()
                    .flatMap(
                        rule ->
                            rule.checks().stream().map(check -> new Added(table, rule, check))));
  }

  /** The description of a rule that cannot run can hold the keys beside it, which may change. */
  private static Object identity(Added each) {
    Check check = each.check();
    return List.of(
        each.table(),
        check.description(),
        check.rule() instanceof Unevaluated standIn
            ? List.of(check.name(), check.severity(), standIn.reason())
            : List.of(check, CustomRule.written(check.rule())));
  }
}
