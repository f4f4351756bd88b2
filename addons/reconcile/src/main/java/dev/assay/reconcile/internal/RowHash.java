package dev.assay.reconcile.internal;

import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.util.Values;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * SQL that hashes some columns of a row.
 *
 * @param texts the columns' canonical texts
 * @param number at least 60 bits, from 0 up, to be added up: a sum ignores order, and unlike XOR it
 *     notices a doubled row
 */
record RowHash(List<Expr> texts, Expr number) {
  /** The hex digits of each column in {@link #ofEachColumn}. */
  static final int COLUMN_DIGITS = 8;

  /** Few enough for Redshift's longest text, and for every parser's stack. */
  private static final int MOST_JOINED = 50;

  static RowHash of(List<ColumnPair> columns, Side side, Sides sides) {
    List<Expr> texts = columns.stream().map(pair -> CanonicalText.of(pair, side, sides)).toList();
    Optional<Expr> cheaper =
        sides
            .nativeHash()
            .map(
                hash ->
                    hash.of(
                        columns.stream()
                            .map(pair -> CanonicalText.input(pair, side, sides, hash))
                            .toList()));
    return new RowHash(texts, cheaper.orElseGet(() -> SqlFunction.MD5_NUMBER.of(joined(texts))));
  }

  /** 32 hex digits. */
  Expr hex() {
    return SqlFunction.MD5.of(joined(texts));
  }

  /** A sum of integers that cannot overflow. */
  static Expr sum(Expr integer) {
    return Aggregation.SUM.of(SqlFunction.SUMMAND.of(integer));
  }

  /** The value of a {@link #sum}, which is 0 for no rows. */
  static BigInteger checksum(Optional<?> sum) {
    return sum.map(value -> Values.decimal((Number) value).toBigIntegerExact())
        .orElse(BigInteger.ZERO);
  }

  /** A short hash of each column, concatenated in order and split into a few texts. */
  List<Expr> ofEachColumn() {
    List<Expr> hashes =
        texts.stream()
            .map(text -> prefix(SqlFunction.MD5.of(orEmpty(text)), COLUMN_DIGITS))
            .toList();
    return chunks(hashes).map(chunk -> SqlFunction.CONCAT.of(chunk)).toList();
  }

  private static Expr prefix(Expr hex, int digits) {
    // SqlFunction.LEFT counts code points, for which H2 needs a slow pattern.
    return Expr.template("SUBSTRING({0} FROM 1 FOR {1})", hex, Expr.literal(digits));
  }

  private static Expr joined(List<Expr> parts) {
    return parts.size() <= MOST_JOINED
        ? SqlFunction.CONCAT.of(
            parts.stream()
                .flatMap(part -> Stream.of(Expr.literal(","), orEmpty(part)))
                .skip(1)
                .toList())
        : joined(chunks(parts).map(chunk -> SqlFunction.MD5.of(joined(chunk))).toList());
  }

  private static Expr orEmpty(Expr text) {
    return SqlFunction.COALESCE.of(text, Expr.literal(""));
  }

  private static Stream<List<Expr>> chunks(List<Expr> all) {
    return IntStream.iterate(0, from -> from < all.size(), from -> from + MOST_JOINED)
        .mapToObj(from -> all.subList(from, Math.min(all.size(), from + MOST_JOINED)));
  }
}
