package dev.assay.testkit;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which damage a suite noticed. It holds no cell value.
 *
 * @param table the suite's name
 * @param leftOut the checks that cannot run on a copy, as when their SQL uses the table's own name
 */
public record DamageReport(String table, List<DamageReport.Trial> trials, List<String> leftOut) {
  /**
   * One damaged copy, and the checks that noticed it.
   *
   * @param damage as in "NULL in email" and "doubled row"
   * @param caughtBy the names of the checks that failed, or warned of more rows
   * @param toleratedBy the names of those that counted it, and still passed
   */
  public record Trial(String damage, List<String> caughtBy, List<String> toleratedBy) {
    /** Copies the lists. */
    public Trial {
      caughtBy = List.copyOf(caughtBy);
      toleratedBy = List.copyOf(toleratedBy);
    }

    public boolean caught() {
      return !caughtBy.isEmpty();
    }

    @Override
    public String toString() {
      if (caught()) {
        return "CAUGHT  " + damage + ", by " + String.join("; ", caughtBy);
      }
      return "MISSED  "
          + damage
          + (toleratedBy.isEmpty() ? "" : ", tolerated by " + String.join("; ", toleratedBy));
    }
  }

  /** Copies the lists. */
  public DamageReport {
    trials = List.copyOf(trials);
    leftOut = List.copyOf(leftOut);
  }

  /** The damage that made no check fail. */
  public List<String> missed() {
    return trials.stream().filter(trial -> !trial.caught()).map(Trial::damage).toList();
  }

  /** A line for each damage, the missed first. */
  @Override
  public String toString() {
    Stream<String> lines =
        Stream.concat(
            trials.stream().sorted(Comparator.comparing(Trial::caught)).map(Trial::toString),
            leftOut.stream().map(check -> "LEFT OUT  " + check + ", which cannot run on a copy"));
    return table
        + ": caught "
        + (trials.size() - missed().size())
        + " of "
        + trials.size()
        + " damaged copies\n"
        + lines.map(line -> "\n  " + line).collect(joining());
  }
}
