package dev.assay.reconcile.internal;

import static java.util.stream.Collectors.joining;

import dev.assay.Sample;
import dev.assay.rule.Field;
import dev.assay.rule.Readings;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the rows behind a few differences: the key, and both values of each changed column.
 *
 * @param columns the key columns, and then the others
 * @param ranges the hash ranges whose keys were listed
 */
record DiffSampler(int keyColumns, List<ColumnPair> columns, Margins margins, HashRanges ranges) {
  private static final int MOST_CHANGES_SHOWN = 5;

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
      Map<String, @Nullable Object> cells = new LinkedHashMap<>();
      cells.put("(difference)", difference.kind().label);
      IntStream.range(0, keyColumns).forEach(i -> cells.put(name(i), either.values().get(i)));
      if (difference.kind() == Difference.Kind.CHANGED && before != null && after != null) {
        addChanges(cells, difference, before, after);
      } else if (difference.rows() > 1 || difference.kind() == Difference.Kind.NULL_KEY) {
        cells.put("(source rows)", difference.source().rows());
        cells.put("(target rows)", difference.target().rows());
      }
      samples.add(new Sample(cells));
    }
    return samples;
  }

  private void addChanges(
      Map<String, @Nullable Object> cells, Difference difference, Row before, Row after) {
    List<Integer> changed =
        IntStream.range(0, columns.size())
            .filter(i -> before.differsIn(i, after))
            .filter(i -> !margins.cover(columns.get(i), difference.source(), difference.target()))
            .boxed()
            .toList();
    for (int i : changed.subList(0, Math.min(changed.size(), MOST_CHANGES_SHOWN))) {
      cells.put("source." + name(i), before.values().get(i));
      cells.put("target." + name(i), after.values().get(i));
    }
    if (changed.size() > MOST_CHANGES_SHOWN) {
      cells.put("(changed columns)", (long) changed.size());
    }
  }

  private Map<String, Row> fetch(DiffQueries side, Stream<KeyRows> wanted) {
    List<KeyRows> keys = wanted.filter(key -> key.rows() > 0).toList();
    Map<String, Row> rows = new HashMap<>();
    if (keys.isEmpty()) {
      return rows;
    }
    List<Expr> items = new ArrayList<>();
    columns.forEach(pair -> items.add(shown(pair, side.side())));
    items.addAll(side.row().ofEachColumn());
    side.side()
        .read(
            side.rowsOf(keys, ranges, items),
            keys.size(),
            readings -> rows.put(DiffQueries.hash(readings), row(readings)));
    return rows;
  }

  private Row row(Readings readings) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Object value : readings.values().subList(1, 1 + columns.size())) {
      values.add(value instanceof String text ? Text.cut(text) : value);
    }
    return new Row(
        values,
        readings.values().stream().skip(1L + columns.size()).map(Text::value).collect(joining()));
  }

  /** Masks and cuts a value before it leaves the database. */
  private static Expr shown(ColumnPair pair, Side side) {
    Field field = side.column(pair);
    if (pair.sensitive()) {
      return field.isPresent().then(Expr.literal(Text.MASK));
    }
    Optional<Expr> text =
        switch (field.family()) {
          case TEXT -> Optional.of(field.text());
          case JSON, OTHER ->
              Optional.of(
                  CanonicalText.nativeText(field).orElse(SqlFunction.HEX.of(field.value())));
          default -> Optional.empty();
        };
    return text.map(whole -> SqlFunction.LEFT.of(whole, Expr.literal(Text.LONGEST_VALUE + 1)))
        .orElse(field.value());
  }

  private String name(int column) {
    return columns.get(column).name();
  }
}
