package dev.assay.duckdb;

import dev.assay.dialect.QueryStrategy;
import dev.assay.rule.Field;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The queries for keys that are fastest on DuckDB. */
final class DuckDbStrategy implements QueryStrategy {
  @Override
  public Limits limits() {
    return Limits.of(800, 4_000_000);
  }

  @Override
  public Optional<Source> repeatedKeys(KeySearch search, int samples) {
    return Optional.of(search)
        .filter(HashedKeys::applyTo)
        .map(hashable -> HashedKeys.repeated(hashable, samples));
  }

  @Override
  public Optional<Expr> keysAt(List<Field> key, String rowLocators) {
    return Optional.of(HashedKeys.inBuckets(key, rowLocators));
  }

  @Override
  public boolean comparesByJoin() {
    return true;
  }

  /** NOT EXISTS would first store every child, to find its distinct keys. */
  @Override
  public Select withoutParent(
      Select children, List<Expr> childKey, Source parents, List<Expr> parentKey) {
    Source.Derived child = (Source.Derived) children.from();
    Source.Derived parent = (Source.Derived) parents;
    Expr same =
        Expr.allOf(
            IntStream.range(0, childKey.size())
                .mapToObj(i -> childKey.get(i).equalTo(parentKey.get(i)))
                .toList());
    Expr.Template join =
        new Expr.Template(
            "{0} AS {1}\nANTI JOIN {2} AS {3} ON {4}",
            List.of(
                new Expr.Subquery(child.select()),
                Expr.name(child.alias()),
                new Expr.Subquery(parent.select()),
                Expr.name(parent.alias()),
                same));
    return Select.of(children.items(), new Source.Custom(join)).where(children.where());
  }
}
