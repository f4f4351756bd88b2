package dev.assay.internal.plan;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Sample;
import dev.assay.Status;
import dev.assay.addon.FailingRows;
import dev.assay.catalog.CheckException;
import dev.assay.rule.Measure;
import dev.assay.rule.Measurement;
import dev.assay.rule.Readings;
import dev.assay.rule.TooLittleDataException;
import dev.assay.rule.Verdict;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A check whose names have been resolved, and whose SQL is known.
 *
 * @param measurement of one group, if it is segmented
 * @param badRowQueries its failing rows, for a row or set rule
 * @param groupKey names a group from its values, if it is segmented
 */
public record PlannedCheck(
    Check check,
    Measurement<Verdict> measurement,
    Optional<BadRowQueries> badRowQueries,
    Optional<Function<Readings, Sample>> groupKey) {
  /** A check whose verdict needs no statement. */
  static PlannedCheck settled(Check check, Verdict verdict) {
    return new PlannedCheck(
        check, Measurement.of(List.of(), none -> verdict), Optional.empty(), Optional.empty());
  }

  /** A check that cannot run. */
  static PlannedCheck failed(Check check, CheckException cause) {
    Measurement<Verdict> failing =
        Measurement.of(
            List.of(),
            none -> {
              throw cause;
            });
    return new PlannedCheck(check, failing, Optional.empty(), Optional.empty());
  }

  public List<Measure> measures() {
    return measurement.measures();
  }

  /**
   * Its failing rows, unless it judges the table as a whole.
   *
   * @throws CheckException if it cannot run
   */
  public Optional<FailingRows> failingRows(String table) {
    if (measures().isEmpty() && badRowQueries.isEmpty()) {
      ExpectationResult result = resultWithoutRows(table);
      if (result.status() != Status.PASSED && result.status() != Status.FAILED) {
        throw new CheckException(result.message());
      }
    }
    return badRowQueries.map(BadRowQueries::export);
  }

  /** Judges the readings. A rule may find only now that it does not fit them. */
  public ExpectationResult result(String table, Readings readings) {
    try {
      Verdict verdict = measurement.conclusion().apply(readings);
      List<Sample> samples =
          verdict.observed().stream()
              .flatMap(found -> found.samples().stream())
              .map(Sample::new)
              .toList();
      return ExpectationResult.of(table, check, verdict).withSamples(samples);
    } catch (TooLittleDataException undecided) {
      Verdict warning =
          Verdict.of(false, "").withOutcome(false, true, String.valueOf(undecided.getMessage()));
      return ExpectationResult.of(table, check, warning).withStatus(Status.NOT_EVALUATED);
    } catch (CheckException misfit) {
      return result(table, misfit);
    }
  }

  /** The result that says why the check has no answer. */
  public ExpectationResult result(String table, CheckException cause) {

    return ExpectationResult.of(
        table, check, StatementFailure.of(cause).status(), String.valueOf(cause.getMessage()));
  }

  /** The result on a table without rows, or of a check that needs none. */
  public ExpectationResult resultWithoutRows(String table) {
    return result(table, new Readings(Collections.nCopies(measurement.width(), null)));
  }
}
