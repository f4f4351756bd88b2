package dev.assay.profile;

import dev.assay.catalog.TableColumn;
import java.util.Optional;

/**
 * What one column holds. Every figure is exact, except those of {@link #approximate}. Values have
 * the types that {@link dev.assay.rule.Readings} lists, and text is cut at 200 characters.
 *
 * @param rows the rows in scope
 * @param notFinite the values that are NaN or infinite
 * @param range empty where values are withheld, and for JSON, binary and other opaque types
 * @param lengths for text that has a value
 * @param approximate the distribution, which may be scaled up from a sample; see {@link #exact}
 * @param estimated whether the distribution comes from a sample
 */
public record ColumnProfile(
    TableColumn column,
    long rows,
    long nulls,
    long notFinite,
    ColumnProfile.Privacy privacy,
    Optional<ColumnProfile.Range> range,
    Optional<ColumnProfile.Lengths> lengths,
    Distribution approximate,
    boolean estimated) {
  /** Whether a column's values are shown, and if not, why. */
  public enum Privacy {
    /** Its values are shown. */
    ORDINARY,
    /** Nothing shows its values to be harmless, so they are left out. */
    WITHHELD,
    /** Its name or its values suggest data about people, or a secret. */
    PERSONAL,
    /** The suite calls it sensitive, so its values stayed in the database. */
    SENSITIVE
  }

  /**
   * The least and greatest value, NaN and infinite numbers aside. Text is ordered by code point.
   *
   * @param negative the numbers below zero
   */
  public record Range(Object min, Object max, long negative) {}

  /** The lengths of text, in code points and in bytes of UTF-8, without {@code char(n)} padding. */
  public record Lengths(long shortest, long longest, long fewestBytes, long mostBytes) {}

  public String name() {
    return column.name();
  }

  /** The values that are not NULL. */
  public long present() {
    return rows - nulls;
  }

  /** From 0 to 1; 0 where there are no rows. */
  public double nullShare() {
    return rows == 0 ? 0 : (double) nulls / rows;
  }

  /**
   * The distribution of all values.
   *
   * @throws IllegalStateException if only a sample was counted
   */
  public Distribution exact() {
    if (estimated) {
      throw new IllegalStateException(
          "the distribution of \"%s\" is estimated from a sample; use approximate(), or profile withSample(1)"
              .formatted(name()));
    }
    return approximate;
  }

  @Override
  public String toString() {
    return ProfileText.of(this);
  }
}
