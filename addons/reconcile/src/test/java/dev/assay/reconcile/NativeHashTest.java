package dev.assay.reconcile;

import static dev.assay.Expectations.table;
import static dev.assay.reconcile.Comparisons.sameRowsBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Sample;
import dev.assay.Status;
import dev.assay.Validator;
import dev.assay.catalog.TypeFamily;
import dev.assay.dialect.Catalog;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.NativeHash;
import dev.assay.dialect.Product;
import dev.assay.dialect.QueryStrategy;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import dev.assay.postgres.PostgresDialect;
import dev.assay.sql.Expr;
import dev.assay.sql.Syntax;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a dialect's own hash is used, and what happens if two keys share one. */
class NativeHashTest {
  private static final TwoDatabases DATABASES = new TwoDatabases();
  private static final Reconciliation BY_ID =
      Reconciliation.of(table("t"), table("t")).expect(sameRowsBy("id"));

  /** Takes the last digit of a row for its hash, so that tests can choose their collisions. */
  private record LastDigit(Expr fingerprint) implements NativeHash {
    @Override
    public boolean takes(TypeFamily family) {
      return true;
    }

    @Override
    public Expr of(List<Input> row) {
      return Expr.template("{0} % 10", row.get(row.size() - 1).value());
    }
  }

  private record Hashing(NativeHash hash, Dialect postgres) implements Dialect, QueryStrategy {
    @Override
    public String name() {
      return "Hashing";
    }

    @Override
    public boolean recognises(Product product) {
      return false;
    }

    @Override
    public Syntax syntax() {
      return postgres.syntax();
    }

    @Override
    public Catalog catalog() {
      return postgres.catalog();
    }

    @Override
    public Snapshot snapshot(Snapshot.Options options, Statements statements) {
      return postgres.snapshot(options, statements);
    }

    @Override
    public QueryStrategy strategy() {
      return this;
    }

    @Override
    public Optional<NativeHash> nativeHash() {
      return Optional.of(hash);
    }
  }

  @AfterAll
  static void drop() {
    DATABASES.close();
  }

  @Test
  void keysThatShareAHashAreNeitherRepeatedNorConfused() {
    assertThat(diff("1", "1, 5|11, 6|21, 7", "1, 5|11, 6|21, 7").status()).isEqualTo(Status.PASSED);
    assertThat(diff("1", "1, 5|11, 6|21, 7", "1, 5|11, 8|31, 7").samples())
        .map(Sample::toString)
        .containsExactly(
            "(difference)='missing'  id=21",
            "(difference)='extra'  id=31",
            "(difference)='changed'  id=11  source.v=6  target.v=8");
  }

  @ParameterizedTest
  @CsvSource({"1, PASSED", "pg_backend_pid(), FAILED", "no_such_function(), FAILED"})
  void onlyEqualFingerprintsKeepMd5FromSeeingWhatThisHashMisses(String fingerprint, Status status) {
    assertThat(diff(fingerprint, "1, 5", "1, 15").status()).isEqualTo(status);
  }

  private static ExpectationResult diff(String fingerprint, String before, String after) {
    TestDatabase source = DATABASES.source(Engine.POSTGRES);
    TestDatabase target = DATABASES.target(Engine.POSTGRES);
    TwoDatabases.fill(source, "id int, v int", List.of(before.split("\\|", -1)));
    TwoDatabases.fill(target, "id int, v int", List.of(after.split("\\|", -1)));
    Dialect dialect = new Hashing(new LastDigit(Expr.template(fingerprint)), new PostgresDialect());
    return Reconciler.between(
            Validator.on(source.dataSource()).withDialect(dialect),
            Validator.on(target.dataSource()).withDialect(dialect))
        .reconcile(BY_ID)
        .results()
        .get(0);
  }
}
