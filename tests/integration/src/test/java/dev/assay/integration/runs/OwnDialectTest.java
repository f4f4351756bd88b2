package dev.assay.integration.runs;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.dialect.Catalog;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Product;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import dev.assay.h2.H2Dialect;
import dev.assay.regex.Regex;
import dev.assay.sql.Expr;
import dev.assay.sql.Lexicon;
import dev.assay.sql.Source;
import dev.assay.sql.Syntax;
import dev.assay.sql.TableName;
import dev.assay.support.Engine;
import dev.assay.support.PoolOfOne;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A dialect that states only what it must, and takes every default. */
class OwnDialectTest {
  private final TestDatabase database = Engine.H2.create();
  private final Set<Source> vetted = new HashSet<>();
  private final Validator validator = Validator.on(database.dataSource()).withDialect(new Plain());

  @BeforeEach
  void createTable() {
    database.execute(
        "CREATE TABLE t (n int NOT NULL, s varchar)", "INSERT INTO t VALUES (1, 'abc'), (2, 'a')");
  }

  @AfterEach
  void dropDatabase() {
    database.close();
  }

  @Test
  void standardSqlAndTheDriversMetadataAreEnough() {
    Suite suite =
        table("t")
            .expect(
                column("s").lengthAtMost(2).declaredNotNull(),
                column("n").declaredNotNull(),
                column("n").sum().equalTo(3));

    assertThat(validator.validate(suite).results())
        .map(ExpectationResult::status)
        .containsExactly(Status.FAILED, Status.FAILED, Status.PASSED, Status.PASSED);
  }

  @Test
  void aPooledTransactionIsTakenToHoldWork() throws SQLException {
    try (PoolOfOne pool = PoolOfOne.of(database.dataSource())) {
      pool.getConnection().setAutoCommit(false);
      new JdbcStatements(pool.getConnection()).execute("INSERT INTO t (n) VALUES (3)");
      Suite suite = table("t").expect(rowCount().equalTo(3));

      assertThat(Validator.on(pool).withDialect(new Plain()).validate(suite).failures()).isEmpty();
    }
  }

  @Test
  void itSeesEachSource() {
    Suite withParent = table("t").expect(column("n").references(query("SELECT n FROM t"), "n"));

    assertThat(sourcesSeen(validator, table("t").expect(everyRow("n > 0")))).isEqualTo(1);
    assertThat(sourcesSeen(validator, withParent)).isEqualTo(2);
  }

  @Test
  void anInstalledDialectDoesNotClaimAnotherProduct() throws SQLException {
    try (TestDatabase other = Engine.POSTGRES.create();
        Connection connection = other.connect()) {
      assertThat(new H2Dialect().recognises(new Product(new JdbcStatements(connection)))).isFalse();
    }
  }

  private int sourcesSeen(Validator asking, Suite suite) {
    vetted.clear();
    assertThat(asking.validate(suite).failures()).isEmpty();
    return vetted.size();
  }

  private final class Plain implements Dialect, Syntax, Catalog, Snapshot {
    @Override
    public String name() {
      return "Plain";
    }

    @Override
    public boolean recognises(Product product) {
      return false;
    }

    @Override
    public Syntax syntax() {
      return this;
    }

    @Override
    public Catalog catalog() {
      return this;
    }

    @Override
    public Expr matches(Expr text, Regex pattern) {
      throw new CheckException("it has no patterns");
    }

    @Override
    public Lexicon lexicon() {
      return Lexicon.of();
    }

    @Override
    public Optional<Table> find(TableName name, Statements statements) throws SQLException {
      Source source = new Source.Named(name);
      return Optional.of(new Table(source, describe(source, this, statements)));
    }

    @Override
    public List<TableName> candidates(TableName name, Statements statements) {
      return List.of();
    }

    @Override
    public boolean isRepeatable() {
      return false;
    }

    @Override
    public Snapshot snapshot(Options options, Statements statements) {
      return this;
    }

    @Override
    public Undo enter() {
      return () -> {};
    }

    @Override
    public void admit(Table table) {
      vetted.add(table.source());
    }
  }
}
