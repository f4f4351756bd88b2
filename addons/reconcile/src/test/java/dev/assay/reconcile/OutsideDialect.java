package dev.assay.reconcile;

import dev.assay.dialect.Catalog;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Product;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import dev.assay.postgres.PostgresDialect;
import dev.assay.regex.Regex;
import dev.assay.sql.Expr;
import dev.assay.sql.Lexicon;
import dev.assay.sql.SqlFunction;
import dev.assay.sql.Syntax;
import java.util.Optional;
import java.util.Set;

/** A dialect that Assay does not ship: another's SQL and snapshots under another name. */
record OutsideDialect(Dialect delegate, Syntax syntax) implements Dialect {
  @Override
  public String name() {
    return "Outside";
  }

  @Override
  public boolean recognises(Product product) {
    return false;
  }

  @Override
  public Catalog catalog() {
    return delegate.catalog();
  }

  @Override
  public Snapshot snapshot(Snapshot.Options options, Statements statements) {
    return delegate.snapshot(options, statements);
  }

  @Override
  public Optional<Savepoints> savepoints() {
    return delegate.savepoints();
  }

  static Dialect wrapping(Dialect dialect) {
    return new OutsideDialect(dialect, dialect.syntax());
  }

  /** PostgreSQL, with the default spelling of each function that writes a value for hashing. */
  static Dialect withDefaultSpellings() {
    Dialect postgres = new PostgresDialect();
    return new OutsideDialect(postgres, new DefaultSpellings(postgres.syntax()));
  }

  private record DefaultSpellings(Syntax delegate) implements Syntax {
    private static final Set<SqlFunction> KEPT =
        Set.of(
            SqlFunction.MD5_NUMBER,
            SqlFunction.SHORT_TEXT,
            SqlFunction.DECIMAL_TEXT,
            SqlFunction.TIME_TEXT,
            SqlFunction.UTC_TEXT);

    @Override
    public String spelling(SqlFunction function) {
      return KEPT.contains(function) ? function.template() : delegate.spelling(function);
    }

    @Override
    public Expr matches(Expr text, Regex pattern) {
      return delegate.matches(text, pattern);
    }

    @Override
    public Lexicon lexicon() {
      return delegate.lexicon();
    }
  }
}
