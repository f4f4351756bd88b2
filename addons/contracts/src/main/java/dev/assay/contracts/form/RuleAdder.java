package dev.assay.contracts.form;

import dev.assay.Check;
import dev.assay.catalog.TableColumn;
import dev.assay.contracts.internal.write.TableExtender;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Adds checks to a table and reads them back. One that the standard's keys do not reproduce is
 * written again in the next notation.
 */
final class RuleAdder {
  /**
   * A check to add.
   *
   * @param otherKeys those of the rule that it replaces
   */
  record Addition(WantedCheck check, Optional<String> comment, Map<String, Object> otherKeys) {}

  private RuleAdder() {}

  static Reading add(Reading before, int table, List<Addition> additions, List<TableColumn> live) {
    List<TableExtender.Notation> notations =
        new ArrayList<>(Collections.nCopies(additions.size(), TableExtender.Notation.KEY));
    while (true) {
      TableExtender extender = new TableExtender(before.table(table), live);
      for (int i = 0; i < additions.size(); i++) {
        Addition each = additions.get(i);
        notations.set(
            i,
            extender.add(
                each.check().written(), notations.get(i), each.comment(), each.otherKeys()));
      }
      Reading after = before.edited(() -> extender.applyTo(before.document()));
      Difference difference = Difference.between(before, List.of(), after);
      Map<Meaning, List<Check>> found =
          difference.added().stream()
              .filter(each -> each.table() == table)
              .map(Difference.Added::check)
              .collect(Collectors.groupingBy(Meaning::of));
      List<Integer> wrong =
          IntStream.range(0, additions.size())
              .filter(
                  i -> {
                    WantedCheck wanted = additions.get(i).check();
                    return found.getOrDefault(Meaning.of(wanted.resolved()), List.of()).stream()
                        .noneMatch(wanted::isMetBy);
                  })
              .boxed()
              .toList();
      if (wrong.isEmpty()
          && difference.keepsOthers()
          && difference.added().size() == additions.size()) {
        return after;
      }
      // Only a key can displace another rule.
      List<Integer> suspects =
          wrong.isEmpty()
              ? IntStream.range(0, additions.size())
                  .filter(i -> notations.get(i) == TableExtender.Notation.KEY)
                  .boxed()
                  .toList()
              : wrong;
      if (suspects.isEmpty()
          || suspects.stream().anyMatch(i -> notations.get(i) == TableExtender.Notation.CUSTOM)) {
        throw new IllegalArgumentException(
            "This cannot be added without changing another rule. Add it in the contract's text");
      }
      suspects.forEach(
          i ->
              notations.set(
                  i,
                  notations.get(i) == TableExtender.Notation.KEY
                      ? TableExtender.Notation.STANDARD
                      : TableExtender.Notation.CUSTOM));
    }
  }
}
