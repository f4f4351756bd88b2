package dev.assay.internal.plan;

import dev.assay.catalog.CheckException;
import dev.assay.rule.Measure;
import dev.assay.rule.Measurement;
import dev.assay.rule.Scan;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives an aggregate rule's measures their scan, and merges measures into one statement. */
final class Measures {
  static final String NOT_PER_GROUP = "this check cannot be judged per group";

  private Measures() {}

  /** The measurement, with a scan of these rows for each measure that has none. */
  static <T> Measurement<T> over(ScopedRows rows, Measurement<T> measurement) {
    return new Measurement<>(
        measurement.measures().stream()
            .map(
                measure ->
                    measure.over().isPresent()
                        ? measure
                        : merged(
                            measure.aggregates().stream()
                                .map(each -> conditional(rows, each))
                                .toList()))
            .toList(),
        measurement.conclusion());
  }

  /** The measurement, with all its aggregates in one measure. */
  static <T> Measurement<T> inOneStatement(Measurement<T> measurement) {
    return measurement.measures().size() <= 1
        ? measurement
        : new Measurement<>(List.of(merged(measurement.measures())), measurement.conclusion());
  }

  /**
   * A condition filters the aggregate, so that a group in which no row meets it is still judged.
   */
  private static Measure conditional(ScopedRows rows, Expr value) {
    if (value instanceof Expr.Aggregate aggregate && PercentileByRanges.suits(rows, aggregate)) {
      return PercentileByRanges.of(rows, aggregate);
    } else if (value instanceof Expr.Aggregate aggregate) {
      return rows.aggregate(rows.scope(), filtered(rows, aggregate));
    } else if (value instanceof Expr.Call call
        && call.arguments().size() == 1
        && call.arguments().get(0) instanceof Expr.Aggregate aggregate) {
      return rows.aggregate(rows.scope(), call.function().of(filtered(rows, aggregate)));
    } else if (!rows.segments().isEmpty() && rows.hasCondition()) {
      throw new CheckException(
          "your SQL cannot take both when() and per(); put the condition in the SQL or in where()");
    }
    // The caller's SQL takes no filter, so its condition limits its scan.
    return rows.aggregate(rows.applies(), value);
  }

  private static Expr filtered(ScopedRows rows, Expr.Aggregate aggregate) {
    return aggregate.filter().equals(Constant.TRUE)
        ? aggregate.where(rows.when())
        : new Expr.Aggregate(
            aggregate.function(),
            aggregate.arguments(),
            rows.guarded(rows.when(), aggregate.filter()));
  }

  private static Measure merged(List<Measure> parts) {
    Scan first = parts.get(0).scan();
    if (parts.stream().allMatch(part -> part.scan().rows().equals(first.rows()))) {
      return new Measure(
          parts.stream().flatMap(part -> part.aggregates().stream()).toList(), Optional.of(first));
    } else if (!first.rows().groupBy().isEmpty()) {
      throw new CheckException(NOT_PER_GROUP);
    }
    return joined(parts);
  }

  /** Each scan gives one row, so their join is one row with every value. */
  private static Measure joined(List<Measure> parts) {
    Map<Scan, List<Expr>> labelled = new LinkedHashMap<>();
    List<Expr> values = new ArrayList<>();
    for (Measure part : parts) {
      for (Expr aggregate : part.aggregates()) {
        String label = "v" + values.size();
        labelled.computeIfAbsent(part.scan(), scan -> new ArrayList<>()).add(aggregate.as(label));
        values.add(Expr.name(label));
      }
    }
    List<Source> rows = new ArrayList<>();
    labelled.forEach((scan, items) -> rows.add(scan.select(items).as("part" + rows.size())));
    Source all =
        rows.stream()
            .reduce((left, right) -> new Source.Join(left, right, Constant.TRUE, false))
            .orElseThrow();
    return new Measure(values, Optional.of(Scan.of(Scan.Cost.SORT, all)));
  }
}
