package dev.assay.trino;

import dev.assay.dialect.Catalog;
import dev.assay.dialect.Diagnostics;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Problem;
import dev.assay.dialect.Product;
import dev.assay.dialect.QueryStrategy;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import dev.assay.rule.Nesting;
import dev.assay.sql.Syntax;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** Trino 435 or later. Found by itself once this artifact is on the class path. It only reads. */
public final class TrinoDialect implements Dialect {
  /** Creates the dialect. */
  public TrinoDialect() {}

  @Override
  public String name() {
    return "Trino";
  }

  @Override
  public boolean recognises(Product product) {
    return product.name().equals("Trino");
  }

  @Override
  public Syntax syntax() {
    return TrinoSyntax.SYNTAX;
  }

  @Override
  public Catalog catalog() {
    return new TrinoCatalog();
  }

  @Override
  public Snapshot snapshot(Snapshot.Options options, Statements statements) {
    return new TrinoSnapshot(options, statements);
  }

  @Override
  public QueryStrategy strategy() {
    return new TrinoStrategy();
  }

  @Override
  public Optional<Nesting> nesting() {
    return Optional.of(new TrinoNesting());
  }

  @Override
  public Diagnostics diagnostics() {
    return new TrinoDiagnostics();
  }

  @Override
  public SQLException withSqlState(SQLException failure) {
    return TrinoErrors.withSqlState(failure);
  }

  @Override
  public Optional<Problem> explain(SQLException failure, Connection connection) {
    return TrinoErrors.explain(failure);
  }
}
