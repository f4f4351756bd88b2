package dev.assay.dialect;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A dialect's choices among queries that give the same answers. All are optional.
 *
 * <p>A query may also return <em>row locators</em>: text that says where some of the counted rows
 * are stored, so that sampling them needs no second search. Core hands it back to {@link #rowsAt}
 * and reads nothing into it. It is logged, so it holds no cell value.
 */
public interface QueryStrategy {
  /** The label of the row locators in {@link #repeatedKeys}. */
  String ROW_LOCATORS = "row_locators";

  /**
   * What fits in one statement.
   *
   * @param longestText the bytes that a computed text may have
   * @param patternsIn finds the patterns that count towards {@code mostPatterns} in a piece of SQL
   * @param sharesScan whether an aggregate can share a statement with others
   */
  record Limits(
      int mostAggregates,
      int mostCharacters,
      int longestText,
      int mostPatterns,
      Function<String, Set<String>> patternsIn,
      Predicate<Expr> sharesScan) {
    /** Limits on the size of a statement alone. */
    public static Limits of(int mostAggregates, int mostCharacters) {
      return new Limits(
          mostAggregates,
          mostCharacters,
          Integer.MAX_VALUE,
          Integer.MAX_VALUE,
          sql -> Set.of(),
          aggregate -> true);
    }
  }

  /**
   * A query with the columns of the one that it replaces, and then a column of row locators for
   * each of the {@code located} counts.
   */
  record Rewritten(Select select, List<Expr> located) {}

  /**
   * A search for keys that repeat.
   *
   * @param rows the rows to search, as a query without items; their keys have no NULL part
   * @param counted which of them count as failing if they share a key
   */
  record KeySearch(Table table, Select rows, List<Field> key, Expr counted) {}

  /**
   * A way to count the rows that lack a parent in the table's shared scan, without a join.
   *
   * @param isOrphan a condition on a child row that is true only if it lacks a parent
   * @param missesSome a condition on no row, which is true if {@code isOrphan} may not find them
   *     all; only then does the join read the children
   */
  record OrphanTest(Expr isOrphan, Expr missesSome) {}

  /** The default is low enough for most databases. */
  default Limits limits() {
    return Limits.of(250, 500_000);
  }

  /**
   * Whether rows are spread over several nodes, so that a sort of them all would pass through one.
   * Checks on neighbouring rows and percentiles then work range by range.
   */
  default boolean isDistributed() {
    return false;
  }

  /**
   * Called while a run is planned, for every scan of a table, with the condition that limits it.
   *
   * @throws CheckException to refuse the scan
   */
  default void checkScan(Table table, Expr filter) {}

  /**
   * Rewrites a statement of aggregates over a table's rows.
   *
   * @param samples how many row locators a count has use for
   */
  default Rewritten rewrite(Select aggregates, Table table, int samples) {
    return new Rewritten(aggregates, List.of());
  }

  /** Empty if a reconciliation should always hash with MD5. */
  default Optional<NativeHash> nativeHash() {
    return Optional.empty();
  }

  /**
   * Whether a reconciliation may compare two tables of this database by a FULL JOIN with IS
   * DISTINCT FROM. The database must never run that as a nested loop, and must take NaN to equal
   * NaN.
   */
  default boolean comparesByJoin() {
    return false;
  }

  /** The source on which a key check counts, given the query for its keys. */
  default Source keySource(Select keys, String alias) {
    return keys.as(alias);
  }

  /**
   * A source with a row for each repeated key that has counted rows. Column {@code n} is their
   * number, and {@link #ROW_LOCATORS} is the same in every row.
   */
  default Optional<Source> repeatedKeys(KeySearch search, int samples) {
    return Optional.empty();
  }

  /**
   * A condition that is true for all rows of a key that repeats, if one of them is among a few new
   * rows.
   *
   * @param newRows a query without items; their keys have no NULL part
   */
  default Expr mayShareKey(Table table, List<Field> key, Select newRows) {
    Expr first = SqlFunction.GROUP_KEY.of(key.get(0).joinKey());
    return newRows.items(List.of(first)).contains(first);
  }

  /** A test that can spare a foreign key check its join. */
  default Optional<OrphanTest> orphanTest(
      Table children, List<Field> key, Rows parents, List<Field> parentKey) {
    return Optional.empty();
  }

  /**
   * The children that have no parent. Neither side has a key with a NULL part.
   *
   * @param children a query of a subquery, which can be joined to or filtered further
   * @param parents the parents' keys, which may repeat
   */
  default Select withoutParent(
      Select children, List<Expr> childKey, Source parents, List<Expr> parentKey) {
    Expr same =
        Expr.allOf(
            IntStream.range(0, childKey.size())
                .mapToObj(i -> parentKey.get(i).is(Comparison.EQUAL, childKey.get(i)))
                .toList());
    return children.where(Select.of(List.of(), parents).where(same).exists().not());
  }

  /**
   * For locators of {@link #repeatedKeys} that name groups of keys and not rows: the condition that
   * is true for every row of those groups. The search for samples is repeated among them.
   */
  default Optional<Expr> keysAt(List<Field> key, String rowLocators) {
    return Optional.empty();
  }

  /** The condition that is true for just the rows with these locators. */
  default Expr rowsAt(String rowLocators) {
    return Constant.FALSE;
  }
}
