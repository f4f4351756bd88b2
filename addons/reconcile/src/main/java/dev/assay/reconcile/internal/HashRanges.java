package dev.assay.reconcile.internal;

import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import java.util.List;

/**
 * Some ranges of the key's hash, such as those in which the sides differ.
 *
 * @param prefixes each of {@code digits} hex digits; the empty prefix stands for every row
 * @param keys how many keys they hold on the side that has more
 */
record HashRanges(int digits, List<String> prefixes, long keys) {
  static final HashRanges ALL = new HashRanges(0, List.of(""), Long.MAX_VALUE);

  /** Whether a hash lies in one of the ranges. */
  Expr contain(Expr hash) {
    return digits == 0
        ? Constant.TRUE
        : new Expr.In(RowHash.prefix(hash, digits), prefixes.stream().map(Expr::literal).toList());
  }

  /** The prefix of the range that a hash lies in. */
  String rangeOf(String hash) {
    return hash.substring(0, Math.min(digits, hash.length()));
  }
}
