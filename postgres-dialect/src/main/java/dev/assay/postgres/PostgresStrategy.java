package dev.assay.postgres;

import dev.assay.catalog.ColumnType.Trait;
import dev.assay.catalog.Table;
import dev.assay.dialect.NativeHash;
import dev.assay.dialect.QueryStrategy;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import java.util.List;
import java.util.Optional;

/** Applies each rewrite where it is exact and pays. A small table keeps the plain, readable SQL. */
final class PostgresStrategy implements QueryStrategy {
  /** PostgreSQL takes 1,664 entries in a select list, and a rewrite can double them. */
  private static final Limits LIMITS =
      new Limits(
          800,
          4_000_000,
          Integer.MAX_VALUE,
          PatternCache.MOST_PATTERNS,
          PatternCache::patternsIn,
          aggregate -> true);

  @Override
  public Limits limits() {
    return LIMITS;
  }

  @Override
  public Rewritten rewrite(Select aggregates, Table table, int samples) {
    if (table.facts() instanceof PostgresCatalog.SmallTable) {
      return new Rewritten(aggregates, List.of());
    }
    Select select =
        aggregates.items(
            aggregates.items().stream()
                .map(
                    item ->
                        item instanceof Expr.Aggregate aggregate
                            ? rewritten(aggregate, table)
                            : item)
                .toList());
    return CleanRowGate.apply(select, table, samples).orElse(new Rewritten(select, List.of()));
  }

  @Override
  public Optional<Source> repeatedKeys(KeySearch search, int samples) {
    // The sorted search also looks keys up with IN, which must agree with GROUP BY.
    return LargeTable.of(search.table())
        .filter(
            unused ->
                search.key().stream().noneMatch(part -> part.type().has(Trait.HIDDEN_EQUALITY)))
        .map(
            large ->
                CatalogProofs.isUnique(search.key(), large)
                    ? CatalogProofs.noRepeatedKeys()
                    : SortedKeys.repeated(search, large.showsRowLocators() ? samples : 0));
  }

  @Override
  public Expr mayShareKey(Table table, List<Field> key, Select newRows) {
    if (key.stream().anyMatch(part -> part.type().has(Trait.HIDDEN_EQUALITY))) {
      return Constant.TRUE;
    }
    return LargeTable.of(table)
        .map(
            large ->
                CatalogProofs.isUnique(key, large)
                    ? Constant.FALSE
                    : KeyLookups.sharedWith(table, large, key, newRows))
        .orElseGet(() -> QueryStrategy.super.mayShareKey(table, key, newRows));
  }

  @Override
  public Optional<OrphanTest> orphanTest(
      Table children, List<Field> key, Rows parents, List<Field> parentKey) {
    return GaplessParent.orphanTest(children, key, parents, parentKey);
  }

  @Override
  public Optional<NativeHash> nativeHash() {
    return Optional.of(new SeededHash());
  }

  @Override
  public boolean comparesByJoin() {
    return true;
  }

  @Override
  public Expr rowsAt(String rowLocators) {
    return RowLocators.condition(rowLocators);
  }

  private static Expr rewritten(Expr.Aggregate aggregate, Table table) {
    Expr filter =
        CatalogProofs.isNeverTrue(aggregate.filter(), table)
            ? Constant.FALSE
            : cheaper(aggregate.filter());
    return new Expr.Aggregate(
        aggregate.function(), SortableText.argumentsOf(aggregate, table), filter);
  }

  private static Expr cheaper(Expr condition) {
    if (condition instanceof Expr.Not not) {
      return new Expr.Not(cheaper(not.condition()));
    } else if (condition instanceof Expr.And and) {
      return Expr.allOf(
          ImpliedNotNan.dropFrom(and.conditions()).stream()
              .map(PostgresStrategy::cheaper)
              .toList());
    } else if (condition instanceof Expr.Or or) {
      return new Expr.Or(or.conditions().stream().map(PostgresStrategy::cheaper).toList());
    }
    return condition instanceof Expr.Matches matches ? PatternShortcut.before(matches) : condition;
  }
}
