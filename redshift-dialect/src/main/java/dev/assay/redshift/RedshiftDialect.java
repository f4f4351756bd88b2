package dev.assay.redshift;

import static dev.assay.redshift.RedshiftSyntax.SYNTAX;

import dev.assay.dialect.Catalog;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Problem;
import dev.assay.dialect.Product;
import dev.assay.dialect.QueryStrategy;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import dev.assay.sql.Syntax;
import dev.assay.util.Arguments;
import dev.assay.write.Writer;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * Amazon Redshift, through Amazon's driver or PostgreSQL's. Found by itself once this artifact is
 * on the class path; name it only to change a setting. Immutable.
 *
 * <pre>{@code
 * Validator.on(dataSource).withDialect(new RedshiftDialect().withQueryGroup("data_quality"))
 * }</pre>
 */
public final class RedshiftDialect implements Dialect {
  private enum Option {
    STRICT_KEYS,
    ALL_PARTITIONS,
    READ_WRITE
  }

  private final Optional<String> queryGroup;
  private final Set<Option> options;

  /** The dialect with its default settings. */
  public RedshiftDialect() {
    this(Optional.empty(), Set.of());
  }

  private RedshiftDialect(Optional<String> queryGroup, Set<Option> options) {
    this.queryGroup = queryGroup;
    this.options = options;
  }

  /**
   * Runs in this query group, by which workload management picks a queue and logs label a query.
   */
  public RedshiftDialect withQueryGroup(String name) {
    Arguments.check(!name.isBlank(), "a query group needs a name");
    return new RedshiftDialect(Optional.of(name), options);
  }

  /**
   * Counts duplicates and orphans on temporary copies of the keys, which declare no constraint: a
   * second way to the same answers. The user needs the {@code TEMP} privilege, and the transaction
   * is not read-only, though it is still rolled back.
   */
  public RedshiftDialect withStrictKeys() {
    return with(Option.STRICT_KEYS);
  }

  /** Allows a scan of every partition of an external table, which Spectrum bills by the byte. */
  public RedshiftDialect withAllPartitions() {
    return with(Option.ALL_PARTITIONS);
  }

  /**
   * Does not make the transaction read-only, for queries that Redshift answers by writing to tables
   * of its own. It is still rolled back.
   */
  public RedshiftDialect withReadWriteTransaction() {
    return with(Option.READ_WRITE);
  }

  @Override
  public String name() {
    return "Redshift";
  }

  @Override
  public boolean recognises(Product product) throws SQLException {
    return product.name().contains("Redshift")
        || (product.name().equals("PostgreSQL")
            && product.ask("SELECT version()").contains("Redshift"));
  }

  @Override
  public Syntax syntax() {
    return SYNTAX;
  }

  @Override
  public Catalog catalog() {
    return new RedshiftCatalog();
  }

  @Override
  public Snapshot snapshot(Snapshot.Options run, Statements statements) {
    boolean writes = options.contains(Option.STRICT_KEYS) || options.contains(Option.READ_WRITE);
    return new RedshiftSnapshot(
        new RedshiftSnapshot.Choices(queryGroup, !writes, options.contains(Option.ALL_PARTITIONS)),
        run,
        statements);
  }

  /** Both drivers know whether a transaction is open, and had already said that none is. */
  @Override
  public boolean mayHoldWork(Statements statements) {
    return false;
  }

  @Override
  public QueryStrategy strategy() {
    return new RedshiftStrategy(
        options.contains(Option.STRICT_KEYS), options.contains(Option.ALL_PARTITIONS));
  }

  @Override
  public Optional<Problem> explain(SQLException failure) {
    return RedshiftErrors.explain(failure);
  }

  @Override
  public OptionalDouble estimate(String query, Statements statements) throws SQLException {
    return QueryPlan.of(query, statements).cost();
  }

  private RedshiftDialect with(Option option) {
    Set<Option> more = EnumSet.of(option);
    more.addAll(options);
    return new RedshiftDialect(queryGroup, Set.copyOf(more));
  }

  @Override
  public Optional<Writer> writer(Statements statements) {
    return Optional.of(new RedshiftWriter(statements));
  }
}
