package dev.assay.profile;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.catalog.TableColumn;
import dev.assay.contracts.Contract;
import dev.assay.profile.internal.suggest.JavaSource;
import dev.assay.profile.internal.suggest.Suggester;
import dev.assay.text.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A first set of checks for a table, all of which passed on it. Declared constraints, not-null
 * checks and keys are blocking; other checks that were inferred from values only warn. Holds no
 * personal value.
 */
public final class Baseline {
  private final Suggester.Result verified;
  private final Profile profile;

  Baseline(Suggester.Result verified, Profile profile) {
    this.verified = verified;
    this.profile = profile;
  }

  /** The checks, on the same table and scope. Columns that look personal are sensitive in it. */
  public Suite suite() {
    return verified.suite();
  }

  /** Each check with its evidence. */
  public List<Suggestion> suggestions() {
    return verified.kept();
  }

  /** A reason for each column that could not be read and each drafted check that did not pass. */
  public List<String> leftOut() {
    return verified.leftOut();
  }

  /** The profile that the checks were drafted from. */
  public Profile profile() {
    return profile;
  }

  /** A contract of the same checks, with their evidence as descriptions, and each column's type. */
  public Contract contract() {
    Map<Check, String> evidence =
        suggestions().stream()
            .collect(toMap(Suggestion::check, Suggestion::evidence, (first, same) -> first));
    List<TableColumn> columns = profile().columns().stream().map(ColumnProfile::column).toList();
    return Contract.builder(suite().name()).add(suite(), columns, evidence).build();
  }

  /** As {@link #javaSource(String)}, named after the table: {@code OrdersChecks}. */
  public String javaSource() {
    return javaSource(JavaSource.classFor(suite()));
  }

  /**
   * A Java file whose class has one public method, {@code suite}, with the evidence in comments. If
   * the suite has a scope or a query, the method takes that suite, since those can hold values.
   *
   * @param className with its package, if it has one
   */
  public String javaSource(String className) {
    return JavaSource.of(className, suite(), suggestions());
  }

  /** A line for each check, with its evidence. */
  @Override
  public String toString() {
    Stream<String> lines =
        Stream.concat(
            suggestions().stream().map(each -> each.check() + ": " + each.evidence()),
            leftOut().stream().map(reason -> "LEFT OUT  " + reason));
    return Text.printable(suite().name())
        + ": "
        + Text.count(suggestions().size(), "suggested check")
        + lines.map(line -> "\n  " + Text.printable(line)).collect(joining("", "\n", ""));
  }
}
