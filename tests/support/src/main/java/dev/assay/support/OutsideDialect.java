package dev.assay.support;

import dev.assay.dialect.Catalog;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Product;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import dev.assay.sql.Syntax;
import java.util.Optional;

/** A dialect that Assay does not ship: another's SQL and snapshots under another name. */
public record OutsideDialect(Dialect delegate, Syntax syntax, Catalog catalog) implements Dialect {
  public OutsideDialect(Dialect delegate, Syntax syntax) {
    this(delegate, syntax, delegate.catalog());
  }

  public OutsideDialect withCatalog(Catalog other) {
    return new OutsideDialect(delegate, syntax, other);
  }

  @Override
  public String name() {
    return "Outside";
  }

  @Override
  public boolean recognises(Product product) {
    return false;
  }

  @Override
  public Snapshot snapshot(Snapshot.Options options, Statements statements) {
    return delegate.snapshot(options, statements);
  }

  @Override
  public Optional<Savepoints> savepoints() {
    return delegate.savepoints();
  }

  public static OutsideDialect wrapping(Dialect dialect) {
    return new OutsideDialect(dialect, dialect.syntax());
  }
}
