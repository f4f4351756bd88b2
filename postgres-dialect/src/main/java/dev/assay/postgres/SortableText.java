package dev.assay.postgres;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.ColumnType.Trait;
import dev.assay.catalog.Table;
import dev.assay.catalog.TypeFamily;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;

/**
 * Makes text cheap to sort, where only equality matters. It is compared by its bytes, and a short
 * value is copied first: in a wide row PostgreSQL stores even that out of line, and a sort would
 * fetch it again for each comparison.
 */
final class SortableText {
  /**
   * Spells {@link SqlFunction#FETCHED}: appending nothing gives the same text, in memory. Copies of
   * longer values could fill the disk, where the sort would hold only their addresses.
   */
  static final String FETCHED = "CASE WHEN OCTET_LENGTH({0}) <= 1000 THEN {0} || '' ELSE {0} END";

  private SortableText() {}

  /** Under a deterministic collation, texts are equal just when their bytes are. */
  static boolean fits(ColumnType type) {
    return type.family() == TypeFamily.TEXT && !type.has(Trait.OWN_EQUALITY);
  }

  static Expr byBytes(Expr value) {
    return SqlFunction.CODE_POINTS.of(SqlFunction.AS_TEXT.of(value));
  }

  /** As {@link #byBytes}, for a value that is about to be sorted. */
  static Expr copied(Expr value) {
    return SqlFunction.FETCHED.of(byBytes(value));
  }

  /** The arguments of an aggregate, copied if it counts the distinct values of a column of text. */
  static List<Expr> argumentsOf(Expr.Aggregate aggregate, Table table) {
    boolean sortsText =
        (aggregate.function() == Aggregation.COUNT_DISTINCT
                || aggregate.function() == Aggregation.APPROXIMATE_COUNT_DISTINCT)
            && aggregate.arguments().get(0) instanceof Expr.Name name
            && table.findColumn(name.name()).filter(column -> fits(column.type())).isPresent();
    if (!sortsText) {
      return aggregate.arguments();
    }
    Expr value = aggregate.arguments().get(0);
    // No catalog shows the collation of a query's column, so the copy must keep it.
    return List.of(
        table.name().isPresent()
            ? copied(value)
            : SqlFunction.FETCHED.of(SqlFunction.AS_TEXT.of(value)));
  }
}
