package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.rowsBreaking;

import dev.assay.Check;
import dev.assay.Columns;
import dev.assay.RowExpectation;
import dev.assay.Statistic;
import dev.assay.Tolerance;
import dev.assay.contracts.internal.checks.PercentOfRows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Holds a count against a rule's operators, in its unit. */
record CountChecks(MappingReader rule) {
  private static final List<String> UNITS = List.of("rows", "row", "percent", "percentage", "%");
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

  /** An upper limit becomes a tolerance, so that the check still shows its failing rows. */
  List<Check> ofRows(RowExpectation good, boolean zeroByDefault) {
    if (zeroByDefault && !Threshold.isGiven(rule)) {
      return good.checks();
    }
    return each(
        limit ->
            limit
                .asTolerance(inPercent())
                .<Check>map(good::tolerating)
                .orElseGet(
                    () ->
                        limit
                            .judge(inUnit(rowsBreaking(good)))
                            .measuring(good.rule().dimension())));
  }

  /** No key repeats just when no row shares its key, and that check can show the rows. */
  List<Check> ofKeys(Columns key) {
    return each(
        limit ->
            limit.asTolerance(inPercent()).equals(Optional.of(Tolerance.NONE))
                ? key.unique()
                : limit.judge(inUnit(key.repeatedKeys())));
  }

  List<Check> of(Statistic rows) {
    if (inPercent()) {
      throw new ReadException(rule.require("unit", "the rule"), "a row count cannot be in percent");
    }
    return judged(rows);
  }

  /** The value as it is, whatever the unit says. */
  List<Check> judged(Statistic value) {
    return limits().stream()
        .flatMap(
            limit -> rule.diagnostics().attempt(limit.node(), () -> limit.judge(value)).stream())
        .toList();
  }

  private List<Check> each(Function<Threshold, Check> check) {
    boolean percent = inPercent();
    List<Check> checks = new ArrayList<>();
    for (Threshold limit : limits()) {
      if (percent && limit.bounds().stream().anyMatch(bound -> bound.compareTo(HUNDRED) > 0)) {
        rule.diagnostics().mistake(limit.node(), "a percentage is at most 100");
      } else {
        rule.diagnostics().attempt(limit.node(), () -> check.apply(limit)).ifPresent(checks::add);
      }
    }
    return checks;
  }

  private List<Threshold> limits() {
    if (!Threshold.isGiven(rule)) {
      throw new ReadException(rule.node(), "the rule needs an operator, such as \"mustBe: 0\"");
    }
    return Threshold.of(rule);
  }

  private Statistic inUnit(Statistic count) {
    return inPercent() ? Statistic.of(new PercentOfRows(count.metric())) : count;
  }

  private boolean inPercent() {
    return rule.word("unit", UNITS).filter(unit -> !unit.startsWith("row")).isPresent();
  }
}
