package dev.assay.contracts.internal.compare;

import dev.assay.Check;
import dev.assay.Severity;
import dev.assay.contracts.Change;
import dev.assay.rule.Description;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Lists the changes to one table's rules. Only a blocking rule is a promise to anyone. */
record RuleChanges(String table, List<Check> older, List<Check> newer) {
  void addTo(List<Change> changes) {
    Set<Check> kept = Set.copyOf(older);
    Set<Check> current = Set.copyOf(newer);
    CheckImplication before = new CheckImplication(older);
    CheckImplication after = new CheckImplication(newer);
    List<Check> gained =
        new ArrayList<>(
            newer.stream().filter(check -> !kept.contains(check) && !before.imply(check)).toList());

    for (Check lost :
        older.stream().filter(check -> !current.contains(check) && !after.imply(check)).toList()) {
      Optional<Check> successor =
          after.about(lost).stream()
              .filter(check -> !kept.contains(check) && isAlike(lost, check))
              .findFirst();
      successor.ifPresent(gained::remove);
      changes.add(
          change(
              lost,
              Change.Impact.BREAKS_CONSUMERS,
              quoted(lost)
                  + successor.map(check -> " becomes " + quoted(check)).orElse(" is removed")));
    }

    for (Check check : gained) {
      Optional<Check> predecessor =
          before.about(check).stream()
              .filter(old -> !current.contains(old) && isAlike(old, check))
              .findFirst();
      changes.add(
          change(
              check,
              Change.Impact.BINDS_PRODUCERS,
              predecessor
                  .map(old -> quoted(old) + " becomes " + quoted(check))
                  .orElse(quoted(check) + " is added")));
    }
  }

  private static boolean isAlike(Check one, Check other) {
    Description a = one.rule().describe();
    Description b = other.rule().describe();
    return a.kind().equals(b.kind()) && a.columns().equals(b.columns());
  }

  private Change change(Check check, Change.Impact ifBlocking, String description) {
    List<String> columns = check.rule().describe().columns();
    return new Change(
        check.severity() == Severity.BLOCKING ? ifBlocking : Change.Impact.COMPATIBLE,
        columns.size() == 1 ? table + "." + columns.get(0) : table,
        description);
  }

  /** A given name stays the same when its rule changes, so the rule's own words are shown. */
  private static String quoted(Check check) {
    String text = check.toString();
    return '"'
        + check
            .givenName()
            .map(name -> check.rule().describe().text() + text.substring(name.length()))
            .orElse(text)
        + '"';
  }
}
