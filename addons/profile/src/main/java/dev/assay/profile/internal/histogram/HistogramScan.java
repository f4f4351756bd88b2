package dev.assay.profile.internal.histogram;

import dev.assay.Suite;
import dev.assay.addon.Database;
import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TypeFamily;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Histogram;
import dev.assay.rule.Readings;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts the bins of many columns in one scan. */
public final class HistogramScan {
  /** A column takes up to 30 items, and Redshift's select list holds 1,600. */
  private static final int MOST_COLUMNS = 50;

  private HistogramScan() {}

  public static Map<String, Histogram> count(
      Database database, Suite table, List<ColumnProfile> columns) {
    Rows rows = database.rows(table);
    List<TableColumn> sensitive =
        table.sensitiveColumns().stream().map(rows.table()::column).toList();
    List<Bins> all =
        columns.stream()
            .filter(HistogramScan::hasShownRange)
            .filter(column -> !sensitive.contains(rows.table().column(column.name())))
            .flatMap(column -> Bins.of(rows.column(column.name()), column).stream())
            .toList();
    Map<String, Histogram> histograms = new LinkedHashMap<>();
    for (int from = 0; from < all.size(); from += MOST_COLUMNS) {
      List<Bins> some = all.subList(from, Math.min(all.size(), from + MOST_COLUMNS));
      List<Expr> items = some.stream().flatMap(bins -> bins.aggregates().stream()).toList();
      Readings row = database.query(rows.select(items)).get(0);
      int first = 0;
      for (Bins bins : some) {
        histograms.put(bins.field().name(), bins.read(row, first));
        first += bins.lows().size() + 1;
      }
    }
    return Collections.unmodifiableMap(histograms);
  }

  private static boolean hasShownRange(ColumnProfile column) {
    TypeFamily family = column.column().type().family();
    return (family.isNumber() || family.isPointInTime())
        && column.privacy() == ColumnProfile.Privacy.ORDINARY
        && column.range().isPresent();
  }
}
