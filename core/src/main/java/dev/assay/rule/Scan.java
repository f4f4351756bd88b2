package dev.assay.rule;

import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.util.Lists;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The rows that a statement aggregates. Measures with equal scans share a statement.
 *
 * @param rows a query without a select list
 * @param rowLocators an aggregate that tells where some of the counted rows are stored
 */
public record Scan(Scan.Cost cost, Select rows, Optional<Expr> rowLocators) {
  /** Kinds of scan, cheapest first. */
  public enum Cost {
    ROWS,
    JOIN,
    SORT
  }

  /** A scan of all rows of a source. */
  public static Scan of(Cost cost, Source source) {
    return new Scan(cost, Select.of(List.of(), source), Optional.empty());
  }

  /** The query for these aggregates. They follow the group's key, if there are groups. */
  public Select select(List<Expr> aggregates) {
    // Positions, since a function's result can have the name of a column.
    List<Expr> positions =
        IntStream.rangeClosed(1, rows.groupBy().size()).mapToObj(Expr::literal).toList();
    return rows.items(Lists.plus(rows.groupBy(), aggregates)).orderBy(positions);
  }
}
