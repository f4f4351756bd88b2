package dev.assay.report.internal.html;

import dev.assay.report.PastRun;
import dev.assay.report.internal.Phrases;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A bar for each run, from zero to its value, in a box that is one unit wide for each run and 100
 * high. Bars of one colour are one path, so that thousands of charts stay light.
 *
 * @param range the values that the box spans, or nothing if no bar has a height
 */
record Chart(String caption, int runs, List<Stroke> strokes, String range, String from, String to) {

  record Stroke(String style, String path) {}

  /** One run's bar. Without a value it is a stub, which still shows its colour. */
  record Bar(int run, String style, Optional<BigDecimal> value) {}

  private static final int HEIGHT = 100;
  private static final int STUB = 8;

  /** Draws bars on an axis that reaches at least from zero to {@code ceiling}. */
  static Chart of(String caption, List<PastRun> runs, List<Bar> bars, BigDecimal ceiling) {
    List<BigDecimal> values = bars.stream().flatMap(bar -> bar.value().stream()).toList();
    BigDecimal low = values.stream().reduce(BigDecimal.ZERO, BigDecimal::min);
    BigDecimal high = values.stream().reduce(ceiling, BigDecimal::max);
    int zero = level(BigDecimal.ZERO, low, high);
    Map<String, String> paths = new TreeMap<>();
    for (Bar bar : bars) {
      int end = level(bar.value().orElse(BigDecimal.ZERO), low, high);
      int height = Math.max(STUB, Math.abs(end - zero));
      int upperEdge = Math.min(HEIGHT - height, Math.min(end, zero));
      paths.merge(bar.style(), "M" + bar.run() + " " + upperEdge + "v" + height, String::concat);
    }
    return new Chart(
        caption,
        runs.size(),
        paths.entrySet().stream().map(path -> new Stroke(path.getKey(), path.getValue())).toList(),
        low.compareTo(high) == 0 ? "" : number(low) + " to " + number(high),
        Phrases.time(runs.get(0).startedAt()),
        Phrases.time(runs.get(runs.size() - 1).startedAt()));
  }

  private static int level(BigDecimal value, BigDecimal low, BigDecimal high) {
    if (low.compareTo(high) == 0) {
      return HEIGHT;
    }
    BigDecimal depth = high.subtract(value).divide(high.subtract(low), MathContext.DECIMAL32);
    return (int) Math.round(depth.doubleValue() * HEIGHT);
  }

  private static String number(BigDecimal value) {
    return new DecimalFormat("#,##0.######", DecimalFormatSymbols.getInstance(Locale.ROOT))
        .format(value);
  }
}
