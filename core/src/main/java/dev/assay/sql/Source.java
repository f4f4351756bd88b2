package dev.assay.sql;

import java.util.List;

/** What a query reads from. */
public sealed interface Source {
  /** A table or view. It gets no alias, so that the caller's SQL can use its name. */
  record Named(TableName name) implements Source {}

  /**
   * The caller's own query, printed unchanged.
   *
   * @param columnNames a name for each column, or none to leave them their own
   */
  record Query(String sql, List<String> columnNames) implements Source {
    public Query(String sql) {
      this(sql, List.of());
    }
  }

  /** The rows of a query. */
  record Derived(Select select, String alias) implements Source {}

  /** The rows of a query, stored in a temporary table first. All its items have labels. */
  record Copy(Select select, String alias) implements Source {
    public TableName table() {
      return TableName.of("assay_" + alias);
    }
  }

  /** All rows of several queries. */
  record Union(List<Select> selects, String alias) implements Source {}

  /** An inner join, or a left join where {@code keepsUnmatched}. */
  record Join(Source left, Source right, Expr on, boolean keepsUnmatched) implements Source {}

  /** A dialect's own construct, alias included. */
  record Custom(Expr.Template template) implements Source {}

  /** Trusted SQL text that can follow FROM, printed as it is. */
  static Source raw(String sql) {
    return new Custom(new Expr.Template("{0}", List.of(new Expr.Raw(sql))));
  }
}
