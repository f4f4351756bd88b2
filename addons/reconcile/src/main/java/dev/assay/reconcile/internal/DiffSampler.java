package dev.assay.reconcile.internal;

import static java.util.stream.Collectors.joining;

import dev.assay.Sample;
import dev.assay.rule.Readings;
import dev.assay.sql.Expr;
import dev.assay.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the rows behind a few differences that hashes found.
 *
 * @param ranges the hash ranges whose keys were listed
 */
record DiffSampler(DiffColumns columns, Margins margins, HashRanges ranges) {
  private record Row(List<@Nullable Object> values, String columnHashes) {
    boolean differsIn(int column, Row other) {
      int from = column * RowHash.COLUMN_DIGITS;
      return !columnHashes.regionMatches(from, other.columnHashes, from, RowHash.COLUMN_DIGITS);
    }
  }

  List<Sample> of(
      List<Difference> differences, Sides sides, DiffQueries source, DiffQueries target) {
    Both<Map<String, Row>> rows =
        sides.read(
            () -> fetch(source, differences.stream().map(Difference::source)),
            () -> fetch(target, differences.stream().map(Difference::target)));
    List<Sample> samples = new ArrayList<>();
    for (Difference difference : differences) {
      Row before = rows.source().get(difference.source().hash());
      Row after = rows.target().get(difference.source().hash());
      Row either = before == null ? after : before;
      if (either == null) {
        continue; // Gone or moved since, which a caller's own READ COMMITTED transaction allows.
      }
      samples.add(
          difference.kind() == Difference.Kind.CHANGED && before != null && after != null
              ? changed(difference, before, after)
              : unpaired(difference, either));
    }
    return samples;
  }

  private Sample changed(Difference difference, Row before, Row after) {
    return columns.changed(
        before.values(),
        after.values(),
        i ->
            before.differsIn(i, after)
                && !margins.cover(columns.all().get(i), difference.source(), difference.target()));
  }

  private Sample unpaired(Difference difference, Row row) {
    Map<String, @Nullable Object> cells = columns.keyCells(difference.kind(), row.values());
    if (difference.rows() > 1 || difference.kind() == Difference.Kind.NULL_KEY) {
      cells.put("(source rows)", difference.source().rows());
      cells.put("(target rows)", difference.target().rows());
    }
    return new Sample(cells);
  }

  private Map<String, Row> fetch(DiffQueries side, Stream<KeyRows> wanted) {
    List<KeyRows> keys = wanted.filter(key -> key.rows() > 0).toList();
    Map<String, Row> rows = new HashMap<>();
    if (keys.isEmpty()) {
      return rows;
    }
    List<Expr> items = new ArrayList<>();
    columns.all().forEach(pair -> items.add(DiffColumns.shown(pair, side.side().column(pair))));
    items.addAll(side.row().ofEachColumn());
    side.side()
        .read(
            side.rowsOf(keys, ranges, items),
            keys.size(),
            readings -> rows.put(DiffQueries.hash(readings), row(readings)));
    return rows;
  }

  private Row row(Readings readings) {
    int end = 1 + columns.all().size();
    return new Row(
        readings.values().subList(1, end),
        readings.values().stream().skip(end).map(Text::value).collect(joining()));
  }
}
