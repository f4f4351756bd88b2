package dev.assay.postgres;

import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.sql.Expr;
import dev.assay.sql.Source;
import java.util.List;

/** Skips a check that an enforced NOT NULL or unique index already guarantees. */
final class CatalogProofs {
  private CatalogProofs() {}

  /** Whether the condition asks for NULL in a column that cannot hold one. */
  static boolean isNeverTrue(Expr condition, Table table) {
    return condition instanceof Expr.IsNull isNull
        && isNull.value() instanceof Expr.Name name
        && LargeTable.of(table).filter(LargeTable::enforcesNotNull).isPresent()
        && table.findColumn(name.name()).filter(TableColumn::notNull).isPresent();
  }

  /**
   * Whether a unique index covers part of the key or all of it. An index on text is no proof: when
   * an upgrade of the system changes a collation, duplicates get past it.
   */
  static boolean isUnique(List<Field> key, LargeTable table) {
    List<String> trusted =
        key.stream()
            .filter(
                field ->
                    field.family().isNumber()
                        || field.family().isPointInTime()
                        || field.family() == TypeFamily.UUID)
            .map(Field::name)
            .toList();
    return table.uniqueKeys().stream().anyMatch(trusted::containsAll);
  }

  static Source noRepeatedKeys() {
    return new Source.Custom(
        new Expr.Template(
            "(SELECT 0 AS n, '' AS row_locators WHERE FALSE) AS proved_by_unique_index",
            List.of()));
  }
}
