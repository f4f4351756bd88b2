package dev.assay;

import static java.util.Objects.requireNonNull;

import dev.assay.util.Arguments;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;

/** Any number of checks as one expectation. */
record Group(List<Check> checks) implements Expectation {
  static Group of(Collection<? extends Expectation> expectations) {
    List<Check> checks =
        expectations.stream()
            .flatMap(
                expectation ->
                    requireNonNull(expectation, "an expectation is null").checks().stream())
            .toList();
    Arguments.check(!checks.isEmpty(), "give at least one check");
    return new Group(checks);
  }

  Group map(UnaryOperator<Check> change) {
    return new Group(checks.stream().map(change).toList());
  }

  @Override
  public String toString() {
    return checks.toString();
  }
}
