package dev.assay.reconcile.internal;

import dev.assay.Sample;
import dev.assay.catalog.ColumnType;
import dev.assay.catalog.ColumnType.Trait;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.rule.Readings;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The FULL JOIN of two sides in one database, which counts the differing rows and gives a few. */
final class JoinQuery {
  /**
   * A row of the result.
   *
   * @param rows how many of its kind there are
   * @param place its number among them, from 1
   * @param repeats whether the one before it has the same key
   * @param sample empty if none were asked for
   */
  record Row(
      Difference.Kind kind, long rows, long place, boolean repeats, Optional<Sample> sample) {}

  private static final String SOURCE = "source_rows";
  private static final String TARGET = "target_rows";

  // The positions of the result's items.
  private static final int KIND = 0;
  private static final int ROWS = 1;
  private static final int PLACE = 2;
  private static final int RANK = 3;
  private static final int FIRST_VALUE = 4;

  private final Sides sides;
  private final DiffColumns columns;

  /** The columns as the join's result has them. */
  private final List<ColumnPair> joined;

  JoinQuery(Sides sides, DiffColumns columns) {
    this.sides = sides;
    this.columns = columns;
    this.joined = IntStream.range(0, columns.all().size()).mapToObj(this::joined).toList();
  }

  /** Whether SQL's own equality can compare the pair: it needs no conversion, which could round. */
  static boolean isAlike(ColumnPair pair) {
    ColumnType source = pair.source().type();
    ColumnType target = pair.target().type();
    return switch (source.family()) {
      case JSON, OTHER -> false;
      case TEXT ->
          target.family() == TypeFamily.TEXT
              && source.has(Trait.PADDED) == target.has(Trait.PADDED);
      default ->
          source.family() == target.family()
              && ColumnType.usualName(source.name()).equals(ColumnType.usualName(target.name()))
              && source.scale() == target.scale();
    };
  }

  /**
   * The first rows of each kind, and at least one that {@link Row#repeats} if any does. Without
   * samples, they hold no value of either side.
   */
  List<Row> run(int samples) {
    int ofEachKind = Math.max(1, samples);
    List<ColumnPair> key = joined.subList(0, columns.key().size());
    List<Expr> kind = List.of(kind(key));
    List<Expr> byKey = key.stream().map(this::sortKey).toList();
    List<Expr> items = new ArrayList<>(kind);
    items.add(Aggregation.ROWS.of().over(kind, List.of()));
    items.add(SqlFunction.ROW_NUMBER.of().over(kind, byKey));
    items.add(SqlFunction.RANK.of().over(kind, byKey));
    if (samples > 0) {
      joined.forEach(pair -> items.add(DiffColumns.shown(pair, pair.source())));
      joined.forEach(pair -> items.add(DiffColumns.shown(pair, pair.target())));
      joined.forEach(pair -> items.add(differs(pair)));
    }

    Expr unpaired = has(key, ColumnPair::source).and(has(key, ColumnPair::target)).not();
    Expr changed = Expr.anyOf(joined.stream().skip(key.size()).map(this::differs).toList());
    Select differing = Select.of(labelled(items), join(key)).where(unpaired.or(changed));
    Expr place = Expr.name(label(PLACE));
    Expr first = place.is(Comparison.AT_MOST, Expr.literal(ofEachKind));
    Select few =
        Select.allOf(differing.as("differing"))
            .where(first.or(place.is(Comparison.GREATER, Expr.name(label(RANK)))))
            .orderBy(List.of(place))
            .limit((long) ofEachKind * Difference.Kind.values().length);
    return sides.source().query(few).stream().map(this::row).toList();
  }

  private Row row(Readings row) {
    Difference.Kind kind = Difference.Kind.valueOf(row.value(KIND).orElseThrow().toString());
    List<@Nullable Object> values = row.values().subList(FIRST_VALUE, row.values().size());
    return new Row(
        kind,
        row.count(ROWS),
        row.count(PLACE),
        row.count(PLACE) > row.count(RANK),
        values.isEmpty() ? Optional.empty() : Optional.of(sample(kind, values)));
  }

  private Sample sample(Difference.Kind kind, List<@Nullable Object> values) {
    int width = joined.size();
    List<@Nullable Object> before = values.subList(0, width);
    List<@Nullable Object> after = values.subList(width, 2 * width);
    return kind == Difference.Kind.CHANGED
        ? columns.changed(before, after, i -> Boolean.TRUE.equals(values.get(2 * width + i)))
        : new Sample(columns.keyCells(kind, kind == Difference.Kind.EXTRA ? after : before));
  }

  private Source join(List<ColumnPair> key) {
    Expr sameKey =
        Expr.allOf(
            key.stream()
                .map(part -> value(part, part.source()).equalTo(value(part, part.target())))
                .toList());
    return new Source.Custom(
        new Expr.Template(
            "{0} AS " + SOURCE + "\nFULL JOIN {1} AS " + TARGET + " ON {2}",
            List.of(rowsOf(sides.source()), rowsOf(sides.target()), sameKey)));
  }

  private Expr rowsOf(Side side) {
    return new Expr.Subquery(
        side.select(
            labelled(columns.all().stream().map(pair -> side.column(pair).value()).toList())));
  }

  private static Expr kind(List<ColumnPair> key) {
    Expr inTarget = has(key, ColumnPair::target);
    return new Expr.Case(
        has(key, ColumnPair::source),
        either(inTarget, Difference.Kind.CHANGED, Difference.Kind.MISSING),
        either(inTarget, Difference.Kind.EXTRA, Difference.Kind.NULL_KEY));
  }

  private static Expr either(Expr condition, Difference.Kind then, Difference.Kind otherwise) {
    return new Expr.Case(condition, Expr.literal(then.name()), Expr.literal(otherwise.name()));
  }

  private static Expr has(List<ColumnPair> key, Function<ColumnPair, Field> side) {
    return Expr.allOf(key.stream().map(side).map(Field::isPresent).toList());
  }

  private Expr differs(ColumnPair pair) {
    return Expr.template(
        "{0} IS DISTINCT FROM {1}", value(pair, pair.source()), value(pair, pair.target()));
  }

  private Expr sortKey(ColumnPair part) {
    Expr either = SqlFunction.COALESCE.of(value(part, part.source()), value(part, part.target()));
    return comparesAsText(part) ? SqlFunction.FETCHED.of(either) : either;
  }

  private Expr value(ColumnPair pair, Field field) {
    return comparesAsText(pair)
        ? SqlFunction.CODE_POINTS.of(CanonicalText.alone(pair, field, sides))
        : field.value();
  }

  private static boolean comparesAsText(ColumnPair pair) {
    TypeFamily family = pair.source().family();
    return !isAlike(pair) || family == TypeFamily.TEXT || family == TypeFamily.ENUM;
  }

  private ColumnPair joined(int column) {
    ColumnPair pair = columns.all().get(column);
    return new ColumnPair(
        pair.source().part(pair.source().type(), Expr.name(SOURCE, label(column))),
        pair.target().part(pair.target().type(), Expr.name(TARGET, label(column))),
        pair.sensitive());
  }

  private static List<Expr> labelled(List<Expr> items) {
    return IntStream.range(0, items.size()).mapToObj(i -> items.get(i).as(label(i))).toList();
  }

  private static String label(int item) {
    return "item" + item;
  }
}
