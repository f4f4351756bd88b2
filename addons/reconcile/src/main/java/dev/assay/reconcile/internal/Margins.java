package dev.assay.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.sql.Expr;
import dev.assay.util.Lists;
import dev.assay.util.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The margins of a keyed diff. No hash can tell that two numbers are near, so the listed keys bring
 * those numbers along. They are compared here, in decimal arithmetic, which does not round.
 */
final class Margins {
  private final List<ColumnPair> columns;
  private final Map<ColumnPair, List<ColumnMargin>> margins;

  private Margins(Map<ColumnPair, List<ColumnMargin>> margins) {
    this.columns = List.copyOf(margins.keySet());
    this.margins = margins;
  }

  /** Throws if a column cannot have a margin. */
  static Margins of(List<ColumnMargin> given, Sides sides, DiffColumns compared) {
    Map<ColumnPair, List<ColumnMargin>> margins = new LinkedHashMap<>();
    for (ColumnMargin margin : given) {
      ColumnPair pair = sides.pair(margin.column());
      require(pair, !compared.key().contains(pair), "it is part of the key");
      require(pair, compared.all().contains(pair), "it is not among the compared columns");
      require(
          pair, pair.both(side -> side.family().isNumber()), "it is not a number on both sides");
      require(pair, !pair.sensitive(), "it is sensitive, and its values would leave the database");
      margins.computeIfAbsent(pair, first -> new ArrayList<>()).add(margin);
    }
    return new Margins(margins);
  }

  /** SQL for {@link KeyRows#values}: each column with a margin, then a hash of all the others. */
  List<Expr> values(List<ColumnPair> compared, Side side, Sides sides) {
    if (columns.isEmpty()) {
      return List.of();
    }
    List<ColumnPair> others = compared.stream().filter(pair -> !columns.contains(pair)).toList();
    return Lists.with(
        columns.stream().map(pair -> CanonicalText.of(pair, side, sides)).toList(),
        RowHash.of(others, side, sides).number());
  }

  /** Whether two rows whose hashes differ do so only within the margins. */
  boolean cover(KeyRows source, KeyRows target) {
    return !columns.isEmpty()
        && source.values().get(columns.size()).equals(target.values().get(columns.size()))
        && IntStream.range(0, columns.size()).allMatch(i -> cover(i, source, target));
  }

  /** Whether the column has a margin, and the two rows are within it. */
  boolean cover(ColumnPair column, KeyRows source, KeyRows target) {
    return columns.contains(column) && cover(columns.indexOf(column), source, target);
  }

  private boolean cover(int column, KeyRows source, KeyRows target) {
    ColumnPair pair = columns.get(column);
    String before = source.values().get(column);
    String after = target.values().get(column);
    if (before.equals(after) || !isFinite(before) || !isFinite(after)) {
      return before.equals(after);
    }
    BigDecimal first = decimal(before, pair, pair.source());
    BigDecimal second = decimal(after, pair, pair.target());
    return requireNonNull(margins.get(pair)).stream()
        .anyMatch(margin -> margin.covers(first, second));
  }

  /** NULL is empty here, and NaN and the infinities end in a letter. */
  private static boolean isFinite(String text) {
    return !text.isEmpty() && Character.isDigit(text.charAt(text.length() - 1));
  }

  /** A floating-point number counts as the decimal that it prints as, so 1.1 is 0.1 above 1. */
  private static BigDecimal decimal(String text, ColumnPair pair, Field field) {
    if (!pair.isFloating()) {
      return new BigDecimal(text);
    }
    double value = FloatText.parse(text);
    return field.family() == TypeFamily.REAL
        ? Values.decimal((float) value)
        : Values.decimal(value);
  }

  private static void require(ColumnPair pair, boolean fits, String reason) {
    if (!fits) {
      throw new CheckException("column \"" + pair.name() + "\" takes no margin: " + reason);
    }
  }
}
