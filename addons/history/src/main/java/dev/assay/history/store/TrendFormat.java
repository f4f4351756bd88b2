package dev.assay.history.store;

import static dev.assay.addon.Signature.Group.UNUSUAL;

import dev.assay.Check;
import dev.assay.Statistic;
import dev.assay.addon.CheckFormat;
import dev.assay.addon.Signature;
import dev.assay.addon.Signature.Syntax;
import dev.assay.pipeline.history.Trend;
import dev.assay.rule.Rule;
import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import dev.assay.util.Values;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads and writes trends for contracts. */
public final class TrendFormat implements CheckFormat {
  /** For {@link java.util.ServiceLoader}. */
  public TrendFormat() {}

  @Override
  public List<Signature.Kind<Function<Call, Check>>> kinds() {
    return List.of(
        UNUSUAL
            .alone(TrendModel.NearLast.KIND, "a figure is close to that of the last run")
            .taking("condition")
            .withCall(Syntax.CALL, "Figure", "statistic")
            .with(Syntax.NUMBER, "Greatest change in percent", "20")
            .reads(call -> trend(call).withinPercentOfLastRun(call.number().doubleValue())),
        UNUSUAL
            .alone(TrendModel.Usual.KIND, "a figure is in the range of earlier runs")
            .taking("condition")
            .withCall(Syntax.CALL, "Figure", "statistic")
            .with(Syntax.COUNT, "Number of runs", "14")
            .with(Syntax.NUMBER, "Change in percent that always passes", "5")
            .optionally()
            .reads(TrendFormat::usualRange));
  }

  /** A trend's description leaves its numbers out, so that tuning them keeps its id. */
  @Override
  public Optional<List<Object>> arguments(Rule rule) {
    if (!(rule instanceof TrendRule trend)) {
      return Optional.empty();
    }
    return Optional.of(
        Lists.plus(
            rule.describe().arguments(),
            trend.model().numbers().stream().map(Values::of).toList()));
  }

  private static Check usualRange(Call call) {
    Trend trend = trend(call);
    int runs = call.count();
    return call.hasMore()
        ? trend.withinUsualRange(runs, call.number().doubleValue())
        : trend.withinUsualRange(runs);
  }

  private static Trend trend(Call call) {
    Statistic statistic = call.statistic();
    List<String> columns = call.columns();
    Arguments.check(
        columns.isEmpty() || columns.equals(statistic.metric().describe().columns()),
        "a trend takes the columns of its statistic");
    return Trend.of(statistic);
  }
}
