package dev.assay.reconcile.internal;

import dev.assay.rule.Readings;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The queries of a keyed diff on one side. Their text names hash ranges and row numbers, and never
 * a key or its hash.
 */
final class DiffQueries {
  /**
   * The totals of one hash range.
   *
   * @param checksum the sum of the keys' row hashes
   */
  record RangeTotals(long rows, long keys, BigInteger checksum) {
    static final RangeTotals EMPTY = new RangeTotals(0, 0, BigInteger.ZERO);
  }

  private static final Expr KEY = Expr.name("key_hash");
  private static final Expr ROW = Expr.name("row_hash");
  private static final Expr ROWS = Expr.name("row_count");

  private final Side side;
  private final RowHash row;
  private final Expr keyHash;

  DiffQueries(Side side, Sides sides, List<ColumnPair> key, List<ColumnPair> columns) {
    this.side = side;
    this.row = RowHash.of(columns, side, sides);
    this.keyHash =
        new Expr.Case(
            Expr.anyOf(key.stream().map(part -> side.column(part).isPresent().not()).toList()),
            Expr.literal(RowHash.NULL_KEY),
            RowHash.of(key, side, sides).hex());
  }

  Side side() {
    return side;
  }

  RowHash row() {
    return row;
  }

  /** Splits ranges by a longer prefix, and gives the totals of each part that has rows. */
  Map<String, RangeTotals> split(HashRanges ranges, int digits) {
    return parts(perKey(ranges).as("per_key"), Aggregation.SUM.of(ROWS), ranges, digits);
  }

  /** As {@link #split}, but assumes that no key repeats, which saves a GROUP BY. */
  Map<String, RangeTotals> splitRows(HashRanges ranges, int digits) {
    return parts(hashed(ranges), Aggregation.ROWS.of(), ranges, digits);
  }

  private Map<String, RangeTotals> parts(Source keys, Expr rows, HashRanges ranges, int digits) {
    Expr prefix = RowHash.prefix(KEY, digits);
    Select parts =
        Select.of(List.of(prefix, rows, Aggregation.ROWS.of(), RowHash.sum(ROW)), keys)
            .groupBy(List.of(prefix));
    Map<String, RangeTotals> found = new HashMap<>();
    side.read(
        parts,
        (long) ranges.prefixes().size() << (4 * (digits - ranges.digits())),
        part ->
            found.put(
                hash(part),
                new RangeTotals(part.count(1), part.count(2), RowHash.checksum(part.value(3)))));
    return found;
  }

  /** The keys of some ranges, in the order of their hashes. */
  void list(HashRanges ranges, Consumer<KeyRows> consumer) {
    Map<String, Long> rowsSeen = new HashMap<>();
    side.read(
        perKey(ranges).orderBy(List.of(KEY)),
        ranges.keys(),
        key -> {
          long rows = key.count(1);
          long offset = rowsSeen.merge(ranges.rangeOf(hash(key)), rows, Long::sum) - rows;
          consumer.accept(new KeyRows(hash(key), rows, key.count(2), offset));
        });
  }

  /**
   * The key's hash and these items, for the first row of each listed key. Rows are selected by
   * their number in their range, since SQL is logged and a hash gives away any value that can be
   * guessed.
   */
  Select rowsOf(List<KeyRows> keys, HashRanges ranges, List<Expr> items) {
    List<Expr> inner = new ArrayList<>(List.of(keyHash.as("key_hash")));
    List<Expr> outer = new ArrayList<>(List.of(KEY));
    for (int i = 0; i < items.size(); i++) {
      inner.add(items.get(i).as("item" + i));
      outer.add(Expr.name("item" + i));
    }
    List<Expr> range = List.of(RowHash.prefix(keyHash, ranges.digits()));
    inner.add(
        new Expr.Window(SqlFunction.ROW_NUMBER.of(), range, List.of(keyHash, row.number()), "")
            .as("row_in_range"));
    List<String> prefixes =
        keys.stream().map(key -> ranges.rangeOf(key.hash())).distinct().toList();
    Expr inRanges = new HashRanges(ranges.digits(), prefixes, keys.size()).contain(keyHash);
    Expr address =
        SqlFunction.CONCAT.of(
            RowHash.prefix(KEY, ranges.digits()),
            Expr.literal(":"),
            SqlFunction.SHORT_TEXT.of(Expr.name("row_in_range")));
    List<Expr> addresses =
        keys.stream()
            .map(key -> Expr.literal(ranges.rangeOf(key.hash()) + ":" + (key.offset() + 1)))
            .toList();
    return Select.of(outer, side.select(inner).where(inRanges).as("numbered"))
        .where(new Expr.In(address, addresses));
  }

  /** One row hash is enough for a key, since a key with several rows fails anyway. */
  private Select perKey(HashRanges ranges) {
    return Select.of(
            List.of(
                KEY, Aggregation.ROWS.of().as("row_count"), Aggregation.MIN.of(ROW).as("row_hash")),
            hashed(ranges))
        .groupBy(List.of(KEY));
  }

  private Source hashed(HashRanges ranges) {
    Select hashed =
        side.select(List.of(keyHash.as("key_hash"), row.number().as("row_hash")))
            .where(ranges.contain(keyHash));
    // The fence makes the database sort two hashes for each row, and not all of its columns.
    Expr fenced = SqlFunction.FENCED.of(new Expr.Subquery(hashed));
    return new Source.Custom(new Expr.Template("{0} AS hashed", List.of(fenced)));
  }

  static String hash(Readings row) {
    return row.value(0).orElseThrow().toString();
  }
}
