package dev.assay.reconcile.internal;

import dev.assay.Sample;
import dev.assay.rule.Field;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a keyed diff, and how its samples show them.
 *
 * @param all the key's columns, and then the others
 */
record DiffColumns(List<ColumnPair> key, List<ColumnPair> all) {
  private static final int MOST_CHANGES_SHOWN = 5;

  static DiffColumns of(SameRows rule, Sides sides) {
    List<ColumnPair> key = rule.key().stream().map(sides::pair).distinct().toList();
    return new DiffColumns(
        key, Stream.concat(key.stream(), sides.compared().stream()).distinct().toList());
  }

  /** Masks and cuts a value before it leaves the database. */
  static Expr shown(ColumnPair pair, Field field) {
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

  /** The cells that begin every sample, given a row's {@link #shown} values. */
  Map<String, @Nullable Object> keyCells(Difference.Kind kind, List<@Nullable Object> row) {
    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
    cells.put("(difference)", kind.label);
    IntStream.range(0, key.size()).forEach(i -> cells.put(key.get(i).name(), cut(row.get(i))));
    return cells;
  }

  /** The sample of a changed row: its key, and both values of the first few changed columns. */
  Sample changed(
      List<@Nullable Object> before, List<@Nullable Object> after, IntPredicate differs) {
    Map<String, @Nullable Object> cells = keyCells(Difference.Kind.CHANGED, before);
    List<Integer> changed = IntStream.range(0, all.size()).filter(differs).boxed().toList();
    for (int i : changed.subList(0, Math.min(changed.size(), MOST_CHANGES_SHOWN))) {
      cells.put("source." + all.get(i).name(), cut(before.get(i)));
      cells.put("target." + all.get(i).name(), cut(after.get(i)));
    }
    if (changed.size() > MOST_CHANGES_SHOWN) {
      cells.put("(changed columns)", (long) changed.size());
    }
    return new Sample(cells);
  }

  private static @Nullable Object cut(@Nullable Object value) {
    return value instanceof String text ? Text.cut(text) : value;
  }
}
