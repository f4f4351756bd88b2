package dev.assay.dialect;

import dev.assay.catalog.TypeFamily;
import dev.assay.sql.Expr;
import java.util.List;

/**
 * A database's own hash of a row, which is cheaper than the MD5 of its text. A reconciliation uses
 * it where both sides' implementations are equal and give the same {@link #fingerprint}.
 */
public interface NativeHash {
  /** A value to hash, which may be NULL. Text is compared by character. */
  record Input(TypeFamily family, Expr value) {}

  /** Whether values of this family can be inputs as they are. Any other is given as text. */
  boolean takes(TypeFamily family);

  /**
   * A BIGINT from 0 up, never NULL, with at least 60 bits that look random. It is the same for
   * equal values, whatever their width or scale. Hashes are added up, so it must not be linear in
   * its inputs.
   */
  Expr of(List<Input> row);

  /** A constant number, which differs between two servers that would hash a value differently. */
  Expr fingerprint();
}
