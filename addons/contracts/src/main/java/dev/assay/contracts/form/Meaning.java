package dev.assay.contracts.form;

import dev.assay.Check;
import dev.assay.Segment;
import dev.assay.Tolerance;
import dev.assay.contracts.internal.read.CustomRule;
import dev.assay.rule.Description;
import java.util.List;
import java.util.Optional;

/** What a check says, without its severity and labels. */
record Meaning(
    Description rule,
    List<Description> conditions,
    List<Segment> segments,
    Tolerance tolerance,
    Optional<Tolerance> warningThreshold) {
  static Meaning of(Check check) {
    return new Meaning(
        CustomRule.written(check.rule()),
        check.conditions().stream().map(each -> each.describe()).toList(),
        check.segments(),
        check.tolerance(),
        check.warningThreshold());
  }

  /** Whether the two differ at most in their rules. */
  boolean hasOptionsOf(Meaning other) {
    return equals(
        new Meaning(
            rule, other.conditions, other.segments, other.tolerance, other.warningThreshold));
  }
}
