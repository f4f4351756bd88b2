package dev.assay.reconcile.internal;

import dev.assay.rule.Readings;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import dev.assay.util.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * The queries of a keyed diff on one side. Their text names hash ranges and row numbers, and never
 * a key or its hash.
 */
final class DiffQueries {
  /**
   * The totals of one hash range.
   *
   * @param keys the different numbers that the keys without a NULL part have
   * @param checksum the sum of the rows' hashes
   */
  record RangeTotals(long rows, long keys, BigInteger checksum) {
    static final RangeTotals EMPTY = new RangeTotals(0, 0, BigInteger.ZERO);

    static RangeTotals of(Collection<RangeTotals> parts) {
      return new RangeTotals(
          parts.stream().mapToLong(RangeTotals::rows).sum(),
          parts.stream().mapToLong(RangeTotals::keys).sum(),
          parts.stream().map(RangeTotals::checksum).reduce(BigInteger.ZERO, BigInteger::add));
    }
  }

  private static final Expr NUMBER = Expr.name("key_number");
  private static final Expr KEY = Expr.name("key_hash");
  private static final Expr ROW = Expr.name("row_hash");

  private final Side side;
  private final RowHash row;
  private final Expr keyNumber;
  private final Expr keyHash;
  private final List<Expr> values;

  DiffQueries(Side side, Sides sides, DiffColumns columns, Margins margins) {
    Expr hasNull =
        Expr.anyOf(
            columns.key().stream().map(part -> side.column(part).isPresent().not()).toList());
    RowHash ofKey = RowHash.of(columns.key(), side, sides);
    this.side = side;
    this.row = RowHash.of(columns.all(), side, sides);
    this.keyNumber = new Expr.Case(hasNull, Expr.literal(KeyRows.NULL_KEY), ofKey.number());
    this.keyHash = new Expr.Case(hasNull, Expr.literal("-"), ofKey.hex());
    this.values = margins.values(columns.all(), side, sides);
  }

  Side side() {
    return side;
  }

  RowHash row() {
    return row;
  }

  /** Splits ranges by a longer suffix, and gives the totals of each part that has rows. */
  Map<Long, RangeTotals> split(HashRanges ranges, int digits) {
    return parts(Aggregation.COUNT_DISTINCT.of(NUMBER), ranges, digits);
  }

  /** As {@link #split}, but assumes that no key repeats, which saves a sort. */
  Map<Long, RangeTotals> splitRows(HashRanges ranges, int digits) {
    return parts(Aggregation.ROWS.of(), ranges, digits);
  }

  private Map<Long, RangeTotals> parts(Expr keys, HashRanges ranges, int digits) {
    Expr suffix = HashRanges.suffix(NUMBER, digits);
    Select parts =
        Select.of(
                List.of(suffix, Aggregation.ROWS.of(), keys, RowHash.sum(ROW)),
                hashed(ranges, List.of()))
            .groupBy(List.of(suffix));
    Map<Long, RangeTotals> found = new HashMap<>();
    side.read(
        parts,
        (long) ranges.suffixes().size() << (4 * (digits - ranges.digits())),
        part ->
            found.put(
                part.count(0),
                new RangeTotals(
                    part.count(1),
                    part.count(0) == KeyRows.NULL_KEY ? 0 : part.count(2),
                    RowHash.checksum(part.value(3)))));
    return found;
  }

  /**
   * The keys of some ranges, in {@link KeyRows#ORDER}. One row is enough for a key, since a key
   * with several fails anyway.
   */
  void list(HashRanges ranges, Consumer<KeyRows> consumer) {
    List<Expr> inner = new ArrayList<>(List.of(keyHash.as("key_hash")));
    List<Expr> outer =
        new ArrayList<>(List.of(KEY, NUMBER, Aggregation.ROWS.of(), Aggregation.MIN.of(ROW)));
    int firstValue = outer.size();
    for (int i = 0; i < values.size(); i++) {
      inner.add(values.get(i).as("item" + i));
      outer.add(Aggregation.MIN.of(Expr.name("item" + i)));
    }
    List<Expr> byKey = List.of(NUMBER, KEY);
    Map<Long, Long> rowsSeen = new HashMap<>();
    side.read(
        Select.of(outer, hashed(ranges, inner)).groupBy(byKey).orderBy(byKey),
        weight(ranges),
        key -> {
          long rows = key.count(2);
          long offset = rowsSeen.merge(ranges.rangeOf(key.count(1)), rows, Long::sum) - rows;
          List<String> texts =
              key.values().stream()
                  .skip(firstValue)
                  .map(value -> Objects.toString(value, ""))
                  .toList();
          consumer.accept(new KeyRows(key.count(1), hash(key), rows, key.count(3), offset, texts));
        });
  }

  /** The memory that a list takes, counted in keys that have no values. */
  long weight(HashRanges ranges) {
    return ranges.keys() * (1 + values.size());
  }

  /**
   * The key's hash and these items, for the first row of each listed key. Rows are selected by
   * their number in their range, since SQL is logged and a hash gives away any value that can be
   * guessed.
   */
  Select rowsOf(List<KeyRows> keys, HashRanges ranges, List<Expr> items) {
    Expr range = HashRanges.suffix(keyNumber, ranges.digits());
    List<Expr> inner = new ArrayList<>(List.of(keyHash.as("key_hash"), range.as("key_range")));
    List<Expr> outer = new ArrayList<>(List.of(KEY));
    for (int i = 0; i < items.size(); i++) {
      inner.add(items.get(i).as("item" + i));
      outer.add(Expr.name("item" + i));
    }
    inner.add(
        SqlFunction.ROW_NUMBER
            .of()
            .over(List.of(range), List.of(keyNumber, keyHash, row.number()))
            .as("row_in_range"));
    List<Long> suffixes =
        keys.stream().map(key -> ranges.rangeOf(key.number())).distinct().toList();
    Expr inRanges = new HashRanges(ranges.digits(), suffixes, keys.size()).contain(keyNumber);
    Expr address =
        SqlFunction.CONCAT.of(
            SqlFunction.SHORT_TEXT.of(Expr.name("key_range")),
            Expr.literal(":"),
            SqlFunction.SHORT_TEXT.of(Expr.name("row_in_range")));
    List<Expr> addresses =
        keys.stream()
            .map(key -> Expr.literal(ranges.rangeOf(key.number()) + ":" + (key.offset() + 1)))
            .toList();
    return Select.of(outer, side.select(inner).where(inRanges).as("numbered"))
        .where(new Expr.In(address, addresses));
  }

  private Source hashed(HashRanges ranges, List<Expr> more) {
    List<Expr> hashes = List.of(keyNumber.as("key_number"), row.number().as("row_hash"));
    Select hashed = side.select(Lists.plus(hashes, more)).where(ranges.contain(keyNumber));
    // The fence makes the database sort the hashes of each row, and not all of its columns.
    Expr fenced = SqlFunction.FENCED.of(new Expr.Subquery(hashed));
    return new Source.Custom(new Expr.Template("{0} AS hashed", List.of(fenced)));
  }

  static String hash(Readings row) {
    return row.value(0).orElseThrow().toString();
  }
}
