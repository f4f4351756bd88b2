package dev.assay.reconcile.internal;

import dev.assay.rule.Readings;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The statements of a diff on one side. They name ranges and places in them, and never a key or its
 * hash.
 */
final class KeyedSide {
  private static final Expr KEY = Expr.name("key_hash");
  private static final Expr ROW = Expr.name("row_hash");
  private static final Expr ROWS = Expr.name("row_count");

  private final Side side;
  private final Digest row;
  private final Expr keyHash;

  KeyedSide(Side side, Sides sides, List<Pair> key, List<Pair> columns) {
    this.side = side;
    this.row = Digest.of(columns, side, sides);
    this.keyHash =
        new Expr.Case(
            Expr.anyOf(key.stream().map(part -> part.on(side).isPresent().not()).toList()),
            Expr.literal(Digest.NULL_KEY),
            Digest.of(key, side, sides).hex());
  }

  Side side() {
    return side;
  }

  Digest row() {
    return row;
  }

  /** The parts of some ranges that hold rows, by their prefix of so many digits. */
  Map<String, Range> split(Suspects ranges, int digits) {
    return parts(perKey(ranges).as("per_key"), Aggregation.SUM.of(ROWS), ranges, digits);
  }

  /** As {@link #split}, but takes each row for a key of its own, which saves grouping them. */
  Map<String, Range> splitRows(Suspects ranges, int digits) {
    return parts(hashed(ranges), Aggregation.ROWS.of(), ranges, digits);
  }

  private Map<String, Range> parts(Source keys, Expr rows, Suspects ranges, int digits) {
    Expr prefix = Digest.prefix(KEY, digits);
    Select parts =
        Select.of(List.of(prefix, rows, Aggregation.ROWS.of(), Digest.sum(ROW)), keys)
            .groupBy(List.of(prefix));
    Map<String, Range> found = new HashMap<>();
    side.read(
        parts,
        (long) ranges.prefixes().size() << (4 * (digits - ranges.digits())),
        part -> found.put(hash(part), new Range(part.count(1), part.count(2), Range.sum(part, 3))));
    return found;
  }

  /** The keys of some ranges, in the order of their hashes. */
  void list(Suspects ranges, Consumer<Key> consumer) {
    Map<String, Long> passed = new HashMap<>();
    side.read(
        perKey(ranges).orderBy(List.of(KEY)),
        ranges.keys(),
        key -> {
          long rows = key.count(1);
          long before = passed.merge(ranges.rangeOf(hash(key)), rows, Long::sum) - rows;
          consumer.accept(new Key(hash(key), rows, key.count(2), before));
        });
  }

  /**
   * The key's hash and these items, for the first row of each listed key. Rows are named by their
   * place, since SQL is logged and a hash gives away any value that can be guessed.
   */
  Select rowsOf(List<Key> keys, Suspects ranges, List<Expr> items) {
    List<Expr> inner = new ArrayList<>(List.of(keyHash.as("key_hash")));
    List<Expr> outer = new ArrayList<>(List.of(KEY));
    for (int i = 0; i < items.size(); i++) {
      inner.add(items.get(i).as("item" + i));
      outer.add(Expr.name("item" + i));
    }
    List<Expr> range = List.of(Digest.prefix(keyHash, ranges.digits()));
    inner.add(
        new Expr.Window(SqlFunction.ROW_NUMBER.of(), range, List.of(keyHash, row.number()), "")
            .as("place"));
    List<String> prefixes =
        keys.stream().map(key -> ranges.rangeOf(key.hash())).distinct().toList();
    Expr inRanges = new Suspects(ranges.digits(), prefixes, keys.size()).include(keyHash);
    Expr address =
        Expr.template(
            "{0} || ':' || {1}",
            Digest.prefix(KEY, ranges.digits()), SqlFunction.SHORT_TEXT.of(Expr.name("place")));
    return Select.of(outer, side.select(inner).where(inRanges).as("placed"))
        .where(
            new Expr.In(
                address,
                keys.stream()
                    .map(key -> Expr.literal(ranges.rangeOf(key.hash()) + ":" + (key.before() + 1)))
                    .toList()));
  }

  /** One row's hash stands for a key: a key with more rows fails whatever they hold. */
  private Select perKey(Suspects ranges) {
    return Select.of(
            List.of(
                KEY, Aggregation.ROWS.of().as("row_count"), Aggregation.MIN.of(ROW).as("row_hash")),
            hashed(ranges))
        .groupBy(List.of(KEY));
  }

  private Source hashed(Suspects ranges) {
    Select hashed =
        side.select(List.of(keyHash.as("key_hash"), row.number().as("row_hash")))
            .where(ranges.include(keyHash));
    // The fence has the database sort two hashes a row, and not all the columns behind them.
    return new Source.Custom(
        new Expr.Template(
            "{0} AS hashed", List.of(SqlFunction.FENCED.of(new Expr.Subquery(hashed)))));
  }

  static String hash(Readings row) {
    return row.value(0).orElseThrow().toString();
  }
}
