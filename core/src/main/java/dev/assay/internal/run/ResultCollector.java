package dev.assay.internal.run;

import dev.assay.ExpectationResult;
import dev.assay.catalog.CheckException;
import dev.assay.internal.plan.Batch;
import dev.assay.internal.plan.PlannedCheck;
import dev.assay.internal.plan.StatementFailure;
import dev.assay.internal.plan.SuitePlan;
import dev.assay.rule.BadRows;
import dev.assay.rule.Measure;
import dev.assay.rule.Readings;
import dev.assay.sql.Expr;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects the values that the statements return, and turns them into each check's result. */
final class ResultCollector {
  private final Map<Measure, Readings> readings = new HashMap<>();
  private final Map<Measure, String> rowLocators = new HashMap<>();
  private final Map<Measure, StatementFailure> unanswered = new HashMap<>();
  private final IdentityHashMap<PlannedCheck, GroupJudge> judges = new IdentityHashMap<>();
  private final Map<Measure, List<PlannedCheck>> segmented;

  private final String table;

  ResultCollector(String table, SuitePlan plan) {
    this.table = table;
    segmented =
        plan.checks().stream()
            .filter(check -> check.groupKey().isPresent())
            .collect(Collectors.groupingBy(check -> check.measures().get(0)));
  }

  /**
   * Takes the rows of a batch's result. If the batch fails, a later one or {@link #fail} overrides
   * them.
   */
  Consumer<Readings> receiverOf(Batch batch, List<Expr> located) {
    Map<Expr, Integer> columns = new HashMap<>();
    int keyWidth = batch.scan().rows().groupBy().size();
    batch.aggregates().forEach(aggregate -> columns.put(aggregate, keyWidth + columns.size()));
    List<Consumer<Readings>> receivers = new ArrayList<>();
    receivers.add(row -> requireWidth(row, keyWidth + columns.size() + located.size()));
    for (int i = 0; i < located.size(); i++) {
      Measure measure = Measure.of(batch.scan(), located.get(i));
      int column = keyWidth + columns.size() + i;
      receivers.add(
          row -> row.value(column).ifPresent(found -> rowLocators.put(measure, found.toString())));
    }
    for (Measure measure : batch.measures()) {
      List<Integer> own = measure.aggregates().stream().map(columns::get).toList();
      UnaryOperator<Readings> part =
          row -> new Readings(own.stream().map(row.values()::get).toList());
      if (keyWidth == 0) {
        receivers.add(row -> readings.put(measure, part.apply(row)));
      }
      for (PlannedCheck check : segmented.getOrDefault(measure, List.of())) {
        GroupJudge judge = new GroupJudge(table, check);
        judges.put(check, judge);
        receivers.add(row -> judge.add(row, part.apply(row)));
      }
    }
    return row -> receivers.forEach(receiver -> receiver.accept(row));
  }

  /** Takes over what another connection has read. */
  void addAll(ResultCollector other) {
    readings.putAll(other.readings);
    rowLocators.putAll(other.rowLocators);
    judges.putAll(other.judges);
  }

  void fail(Measure measure, StatementFailure why) {
    unanswered.put(measure, why);
  }

  /** The check's result, once all its measures have been answered or have failed. */
  Optional<ExpectationResult> result(PlannedCheck check) {
    Optional<ExpectationResult> failed =
        check.measures().stream()
            .map(unanswered::get)
            .filter(Objects::nonNull)
            .min(Comparator.comparing(StatementFailure::status))
            .map(why -> check.result(table, why));
    if (failed.isPresent() || check.groupKey().isPresent()) {
      return failed.or(() -> Optional.ofNullable(judges.get(check)).map(GroupJudge::result));
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (Measure measure : check.measures()) {
      Readings part = readings.get(measure);
      if (part == null) {
        return Optional.empty();
      }
      values.addAll(part.values());
    }
    return Optional.of(check.result(table, new Readings(values)));
  }

  /** Where some of a row or set rule's bad rows are, if the count of them noted it. */
  Optional<String> rowLocators(BadRows rows) {
    return Optional.ofNullable(rowLocators.get(rows.count().measures().get(0)));
  }

  OptionalLong count(Optional<Measure> measure) {
    return measure
        .map(readings::get)
        .map(part -> OptionalLong.of(part.count(0)))
        .orElse(OptionalLong.empty());
  }

  /** SQL that expands to several columns would hand its values to the checks after it. */
  private static void requireWidth(Readings row, int width) {
    if (row.values().size() != width) {
      throw new CheckException("the SQL expands to several columns; write a check for each");
    }
  }
}
