package dev.assay.pipeline.internal;

import static java.util.stream.Collectors.joining;

import dev.assay.history.session.StoredTable;
import dev.assay.history.session.WriteSession;
import java.util.List;

/** Keeps the latest row of each key. Ties and NULL keys stay, for the key check to find. */
final class LatestRowPerKey {
  private LatestRowPerKey() {}

  static String query(
      TempTable rows, List<String> key, List<String> latestBy, WriteSession session) {
    StoredTable table = rows.table();
    String order =
        latestBy.stream()
            .map(name -> session.name(rows.column(name)) + " DESC NULLS LAST")
            .collect(joining(", "));
    String keyless =
        key.stream().map(name -> session.name(name) + " IS NULL").collect(joining(" OR "));
    // Exact copies of a row are one row, as when a queue delivers a message twice.
    String wholeRow =
        table.columnNames().stream()
            .map(name -> session.print(table.comparable(name)))
            .collect(joining(", "));
    return """
        SELECT %1$s FROM (
          SELECT %1$s, RANK() OVER (PARTITION BY %2$s ORDER BY %3$s) AS assay_rank,
            ROW_NUMBER() OVER (PARTITION BY %4$s) AS assay_copy
          FROM %5$s) AS ranked
        WHERE (assay_rank = 1 AND assay_copy = 1) OR %6$s"""
        .formatted(
            session.names(table.columnNames()),
            session.names(key),
            order,
            wholeRow,
            rows.sql(),
            keyless);
  }
}
