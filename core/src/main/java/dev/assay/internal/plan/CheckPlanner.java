package dev.assay.internal.plan;

import dev.assay.Check;
import dev.assay.Tolerance;
import dev.assay.catalog.CheckException;
import dev.assay.rule.AggregateRule;
import dev.assay.rule.BadRows;
import dev.assay.rule.Measure;
import dev.assay.rule.Measurement;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rule;
import dev.assay.rule.Scan;
import dev.assay.rule.SetRule;
import dev.assay.rule.Verdict;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.util.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Turns one check into the measurement that answers it. */
record CheckPlanner(Check check, ScopedRows rows, SampleMasker masker) {
  PlannedCheck plan(Rule rule) {
    if (rule instanceof RowRule rowRule) {
      FalseRows bad = new FalseRows(rows, rowRule.holds(rows));
      Measurement<Verdict> verdict =
          rowRule.reportsSkippedRows()
              ? counted(bad).and(bad.skipped(), Verdict::withSkippedRows)
              : counted(bad);
      return planned(verdict, Optional.of(masker.badRowQueries(bad, rows)));
    } else if (rule instanceof SetRule setRule) {
      BadRows bad = setRule.badRows(rows);
      return planned(
          rows.segments().isEmpty() ? counted(bad) : countedPerGroup(bad),
          Optional.of(masker.badRowQueries(bad, rows)));
    } else if (rule instanceof AggregateRule aggregateRule) {
      Measurement<Verdict> verdict = Measures.over(rows, aggregateRule.measure(rows));
      return planned(
          inOneSnapshot(verdict).map(found -> masker.masked(found, rows)), Optional.empty());
    }
    throw new CheckException("one selection of columns cannot hold another");
  }

  private Measurement<Verdict> counted(BadRows bad) {
    Measurement<Long> checked = Measurement.count(rows.count(rows.when()));
    Measurement<LongFunction<Verdict>> judged = bad.count().and(bad.remark(), this::judged);
    boolean judgesShare =
        Stream.concat(Stream.of(check.tolerance()), check.warningThreshold().stream())
            .anyMatch(limit -> limit.unit() == Tolerance.Unit.PERCENT);
    return judgesShare
        ? inOneSnapshot(checked.and(judged, (all, of) -> of.apply(all)))
        : checked.and(inOneSnapshot(judged), (all, of) -> of.apply(all));
  }

  /** The verdict on so many failing rows, given the number of checked ones. */
  private LongFunction<Verdict> judged(long failing, String remark) {
    return checked -> {
      Verdict verdict = check.judge(failing, checked);
      return verdict.withMessage(verdict.message() + remark);
    };
  }

  /** Stacks the bad rows on all rows, so that one statement has both counts of each group. */
  private Measurement<Verdict> countedPerGroup(BadRows bad) {
    List<Expr> groups = SubqueryLabels.labelled("g", rows.segments());
    IntFunction<List<Expr>> marked = mark -> Lists.with(groups, Expr.literal(mark).as("bad"));
    Source both =
        new Source.Union(
            List.of(rows.select(marked.apply(0)), bad.select(marked.apply(1))), "marked");
    Scan scan =
        new Scan(
            Scan.Cost.SORT,
            Select.of(List.of(), both).groupBy(SubqueryLabels.references("marked", groups)),
            Optional.empty());
    return countMarked(scan, 0)
        .and(countMarked(scan, 1), (checked, failing) -> check.judge(failing, checked));
  }

  private static Measurement<Long> countMarked(Scan scan, int mark) {
    Expr marked = Expr.name("bad").is(Comparison.EQUAL, Expr.literal(mark));
    return Measurement.count(Measure.of(scan, Aggregation.rowsWhere(marked)));
  }

  /** Numbers from two snapshots could add up to a pass that neither state of the table earns. */
  private <T> Measurement<T> inOneSnapshot(Measurement<T> measurement) {
    return rows.context().keepsSnapshot() ? measurement : Measures.inOneStatement(measurement);
  }

  /** Groups are judged as they stream by, so each row must hold all the numbers of one. */
  private PlannedCheck planned(
      Measurement<Verdict> measurement, Optional<BadRowQueries> badRowQueries) {
    return rows.segments().isEmpty() || measurement.measures().isEmpty()
        ? new PlannedCheck(check, measurement, badRowQueries, Optional.empty())
        : new PlannedCheck(
            check,
            Measures.inOneStatement(measurement),
            badRowQueries,
            Optional.of(masker.groupKey(check.segments())));
  }
}
