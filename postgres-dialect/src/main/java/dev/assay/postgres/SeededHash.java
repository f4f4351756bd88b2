package dev.assay.postgres;

import static java.util.Objects.requireNonNull;

import dev.assay.catalog.TypeFamily;
import dev.assay.dialect.NativeHash;
import dev.assay.sql.Expr;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Hashes a row with the functions behind hash partitioning, which saves printing its values and
 * taking their MD5. Those functions were made to fill buckets, and some give different values one
 * hash under every seed. So each value goes through two, of which one sees what the other misses.
 *
 * <p>Each column has its own seed, so values cannot change places. The columns' XOR is hashed once
 * more, so that values which two rows exchange change the sum of their hashes.
 */
record SeededHash() implements NativeHash {
  private static final String EPOCH = "HASHFLOAT8EXTENDED(DATE_PART('epoch', {0}), %s)";

  /** The hash of {0} under the seed {1}. It is NULL for NULL. */
  private static final Map<TypeFamily, String> HASHES =
      Map.of(
          // The hash of a BIGINT sees only the XOR of its halves.
          TypeFamily.INTEGER,
          "HASHINT8EXTENDED(CAST({0} AS BIGINT) >> 32, HASHINT8EXTENDED({0}, {1}))",
          // That of a decimal ignores the sign, and takes NaN for infinity.
          TypeFamily.DECIMAL,
          "HASHINT4EXTENDED(CASE WHEN {0} = 'NaN' THEN 2 ELSE NUMERIC_CMP({0}, 0) END,"
              + " HASH_NUMERIC_EXTENDED({0}, {1}))",
          TypeFamily.DOUBLE,
          "HASHINT4EXTENDED(0, HASHFLOAT8EXTENDED({0}, {1}))",
          // Under the C collation it hashes the bytes.
          TypeFamily.TEXT,
          "HASHINT4EXTENDED(0, HASHTEXTEXTENDED(CAST({0} AS TEXT) COLLATE \"C\", {1}))",
          // A timestamp is hashed as a BIGINT, and its epoch lacks the microseconds of far years.
          TypeFamily.TIMESTAMP,
          EPOCH.formatted("TIMESTAMP_HASH_EXTENDED({0}, {1})"),
          // Before version 18, SQL reaches this type's hash only through an array.
          TypeFamily.TIMESTAMP_TZ,
          EPOCH.formatted("HASH_ARRAY_EXTENDED(ARRAY[{0}], {1})"));

  @Override
  public boolean takes(TypeFamily family) {
    return HASHES.containsKey(family);
  }

  @Override
  public Expr of(List<Input> row) {
    List<Expr> columns = IntStream.range(0, row.size()).mapToObj(i -> column(row, i)).toList();
    return Expr.template("ABS(HASHINT4EXTENDED(0, {0}) >> 1)", xor(columns));
  }

  /** The hashes depend on the server's byte order, and those of text on its encoding. */
  @Override
  public Expr fingerprint() {
    String time = "2001-02-03T04:05:06.789012";
    return of(
        List.of(
            new Input(TypeFamily.TEXT, Expr.template("GETDATABASEENCODING()")),
            new Input(TypeFamily.INTEGER, Expr.literal(-5_000_000_001L)),
            new Input(TypeFamily.DECIMAL, Expr.literal(new BigDecimal("-12345.678"))),
            new Input(TypeFamily.DOUBLE, Expr.literal(0.1)),
            new Input(TypeFamily.TIMESTAMP, Expr.literal(LocalDateTime.parse(time))),
            new Input(TypeFamily.TIMESTAMP_TZ, Expr.literal(Instant.parse(time + "Z")))));
  }

  /** Seeds are two apart, since the hash of the decimal 0 is its seed less one. */
  private static Expr column(List<Input> row, int index) {
    Input input = row.get(index);
    String hash = requireNonNull(HASHES.get(input.family()));
    return Expr.template("COALESCE(" + hash + ", 0)", input.value(), Expr.literal(2 * index + 2));
  }

  /** A balanced tree, since a chain of 1,600 would strain the server's stack. */
  private static Expr xor(List<Expr> hashes) {
    int half = hashes.size() / 2;
    return half == 0
        ? hashes.get(0)
        : Expr.template(
            "{0} # {1}", xor(hashes.subList(0, half)), xor(hashes.subList(half, hashes.size())));
  }
}
