package dev.assay.monitor.contract;

import static dev.assay.addon.Signature.Group.UNUSUAL;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.addon.CheckFormat;
import dev.assay.addon.Signature;
import dev.assay.addon.Signature.Syntax;
import dev.assay.catalog.TypeFamily;
import dev.assay.monitor.Drift;
import dev.assay.monitor.Usual;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Reads the custom rules of this add-on for contracts. */
public final class MonitorFormat implements CheckFormat {

  private static final List<Signature.Kind<BiFunction<Usual, Call, Usual>>> USUAL_OPTIONS =
      List.of(
          UNUSUAL
              .alone("withinDeviations", "within a number of deviations")
              .with(Syntax.NUMBER, "Deviations", "4")
              .reads((usual, call) -> usual.withinDeviations(call.number().doubleValue())),
          UNUSUAL
              .alone("allowingPercent", "a small change always passes")
              .with(Syntax.NUMBER, "Change in percent", "10")
              .reads((usual, call) -> usual.allowingPercent(call.number().doubleValue())),
          UNUSUAL.alone("onlyDrops", "only drops count").reads((usual, call) -> usual.onlyDrops()),
          UNUSUAL.alone("onlyRises", "only rises count").reads((usual, call) -> usual.onlyRises()),
          UNUSUAL
              .alone("delayedBy", "rows arrive late")
              .with(Syntax.DURATION, "Delay", "2h")
              .reads((usual, call) -> usual.delayedBy(call.duration())),
          UNUSUAL
              .alone("leavingOut", "some days are left out")
              .with(Syntax.DATES, "Days", "2026-12-25")
              .reads(
                  (usual, call) ->
                      usual.leavingOut(
                          call.values().stream()
                              .map(day -> LocalDate.parse(day.toString()))
                              .toArray(LocalDate[]::new))));

  private static final List<Signature.Kind<BiFunction<Drift.OfColumn, Call, Drift>>> SOURCES =
      List.of(
          UNUSUAL
              .alone("fromPastDays", "this table's past days")
              .with(Syntax.COLUMN, "Time column", "")
              .with(Syntax.COUNT, "Number of days", "28")
              .reads((column, call) -> column.fromPastDays(call.text(), call.count())),
          UNUSUAL
              .alone("from", "another table")
              .with(Syntax.TABLE, "Table", "")
              .withCall(Syntax.PARENT_CONDITIONS, "Only its rows where", "row")
              .optionally()
              .reads((column, call) -> column.from(zoned(call.rows(), call))));

  private static final List<Signature.Kind<BiFunction<Drift, Call, Drift>>> DRIFT_OPTIONS =
      List.of(
          UNUSUAL
              .alone("asCategories", "numbers are categories")
              .reads((drift, call) -> drift.asCategories()),
          UNUSUAL
              .alone("withoutValues", "reports show no values")
              .reads((drift, call) -> drift.withoutValues()));

  /** For {@link java.util.ServiceLoader}. */
  public MonitorFormat() {}

  @Override
  public List<Signature.Kind<Function<Call, Check>>> kinds() {
    return List.of(
        usualPer("usualPerDay", "day").reads(call -> usual(call).perDay(call.column())),
        usualPer("usualPerHour", "hour").reads(call -> usual(call).perHour(call.column())),
        UNUSUAL
            .onColumn("drift", "is distributed as before")
            .aggregate()
            .withCall(Syntax.CALL, "Rows to compare with", "source")
            .with(Syntax.NUMBER, "Greatest distance, from 0 to 1", "0.1")
            .withCall(Syntax.CALLS, "Options", "driftOption")
            .optionally()
            .reads(MonitorFormat::drift));
  }

  @Override
  public Map<String, List<Signature>> parts() {
    return Map.of(
        "usualOption",
        Signature.all(USUAL_OPTIONS),
        "source",
        Signature.all(SOURCES),
        "driftOption",
        Signature.all(DRIFT_OPTIONS));
  }

  private static Signature usualPer(String kind, String period) {
    return UNUSUAL
        .onColumn(kind, "has a usual figure for its last " + period)
        .of(TypeFamily::isPointInTime)
        .aggregate()
        .withCall(Syntax.CALL, "Figure", "statistic")
        .withCall(Syntax.CALLS, "Options", "usualOption")
        .optionally();
  }

  private static Usual usual(Call call) {
    Usual usual = Usual.of(call.statistic());
    while (call.hasMore()) {
      usual = call.call("option", on(usual, USUAL_OPTIONS));
    }
    return usual;
  }

  private static Check drift(Call call) {
    Drift drift = call.call("source", on(Drift.of(call.column()), SOURCES));
    double limit = call.number().doubleValue();
    while (call.hasMore()) {
      drift = call.call("option", on(drift, DRIFT_OPTIONS));
    }
    return drift.atMost(limit);
  }

  private static Suite zoned(Suite rows, Call call) {
    return call.hasMore() ? rows.inZone(ZoneId.of(call.text())) : rows;
  }

  private static <S, T> Map<String, Function<Call, T>> on(
      S receiver, List<Signature.Kind<BiFunction<S, Call, T>>> kinds) {
    Map<String, Function<Call, T>> methods = new HashMap<>();
    Signature.factories(kinds)
        .forEach((kind, method) -> methods.put(kind, call -> method.apply(receiver, call)));
    return methods;
  }
}
