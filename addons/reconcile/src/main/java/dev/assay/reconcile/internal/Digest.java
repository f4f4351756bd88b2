package dev.assay.reconcile.internal;

import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The hashes of some columns of a row, on one side. */
record Digest(List<Expr> texts) {
  /** Stands for the hash of a key with a NULL part. It sorts first, and is its own prefix. */
  static final String NULL_KEY = "-";

  /** The hex digits of each column in {@link #ofEachColumn}. */
  static final int COLUMN_DIGITS = 8;

  /** Few enough for Redshift's longest text, and for every parser's stack. */
  private static final int MOST_JOINED = 50;

  static Digest of(List<Pair> columns, Side side, Sides sides) {
    return new Digest(columns.stream().map(pair -> Canonical.of(pair, side, sides)).toList());
  }

  /** 32 hex digits. */
  Expr hex() {
    return SqlFunction.MD5.of(joined(texts));
  }

  /** A sum of integers that cannot overflow. */
  static Expr sum(Expr integer) {
    return Aggregation.SUM.of(SqlFunction.SUMMAND.of(integer));
  }

  /** 60 bits, to be added up: a sum ignores order, and unlike XOR it notices a doubled row. */
  Expr number() {
    return SqlFunction.MD5_NUMBER.of(joined(texts));
  }

  /** Texts that, put end to end, hold a short hash of each column in turn. */
  List<Expr> ofEachColumn() {
    List<Expr> hashes =
        texts.stream()
            .map(text -> prefix(SqlFunction.MD5.of(orEmpty(text)), COLUMN_DIGITS))
            .toList();
    return chunks(hashes).map(chunk -> SqlFunction.CONCAT.of(chunk)).toList();
  }

  static Expr prefix(Expr hex, int digits) {
    return Expr.template("LEFT({0}, " + digits + ")", hex);
  }

  private Expr joined(List<Expr> parts) {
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
