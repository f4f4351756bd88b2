package dev.assay.profile;

import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.AssayException;
import dev.assay.Validator;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.Key;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.dialect.Catalog;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Statements;
import dev.assay.h2.H2Dialect;
import dev.assay.sql.TableName;
import dev.assay.support.Engine;
import dev.assay.support.OnEveryEngine;
import dev.assay.support.OutsideDialect;
import dev.assay.support.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TableBrowserTest {
  private static final ScanEstimate UNKNOWN = new ScanEstimate(OptionalLong.empty(), false);

  @OnEveryEngine
  void listsDescribesAndEstimatesTables(Engine engine) {
    try (TestDatabase database = engine.create()) {
      TableBrowser browser = browser(database);
      assertThat(names(browser)).isEmpty();
      database.execute(
          "CREATE SCHEMA sales",
          "CREATE SCHEMA hr",
          "CREATE TABLE sales.orders (id int PRIMARY KEY, total int)",
          "INSERT INTO sales.orders VALUES (1, 5), (2, 0), (3, 7)",
          "CREATE TABLE hr.\"Staff.2\" (id int)",
          "CREATE VIEW sales.broken AS SELECT id, 1 / (total - total) AS share FROM sales.orders",
          "ANALYZE" + (engine == Engine.H2 ? "" : " sales.orders"));

      assertThat(names(browser)).containsExactly("hr.\"Staff.2\"", "sales.broken", "sales.orders");
      assertThat(browser.columns(table("sales.broken")))
          .map(TableColumn::name)
          .containsExactly("id", "share");
      assertThat(browser.definition(table("sales.orders")).keys(Key.Kind.PRIMARY))
          .map(Key::columns)
          .containsExactly(List.of("id"));
      assertThat(estimate(browser, "sales.orders"))
          .isEqualTo(new ScanEstimate(OptionalLong.of(3), engine != Engine.REDSHIFT));
      assertThat(estimate(browser, "hr.\"Staff.2\"").isCheap())
          .isEqualTo(engine != Engine.REDSHIFT);
      assertThat(estimate(browser, "sales.broken"))
          .isEqualTo(
              engine == Engine.H2
                  ? UNKNOWN
                  : new ScanEstimate(OptionalLong.of(3), engine != Engine.REDSHIFT));
      assertThatThrownBy(() -> estimate(browser, "sales.order"))
          .isInstanceOf(AssayException.class)
          .hasMessageContainingAll("cannot estimate sales.order: no table", "sales.orders")
          .hasCauseInstanceOf(CheckException.class);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "DUCKDB"})
  void aSmallViewOfALargeTableIsNotCheap(Engine engine) {
    try (TestDatabase database = engine.create()) {
      int rows = engine == Engine.DUCKDB ? 1_200_000 : 1_000;
      database.execute(
          "CREATE TABLE big AS SELECT i FROM generate_series(1, " + rows + ") s (i)",
          "CREATE TABLE small AS SELECT i FROM generate_series(1, 2000) s (i)",
          "ANALYZE big",
          "ANALYZE small",
          "CREATE VIEW one AS SELECT i FROM big WHERE i = 7",
          "CREATE VIEW total AS SELECT SUM(i) AS n FROM big",
          "CREATE VIEW pairs AS SELECT SUM(a.i % b.i) AS n FROM small a, small b",
          "CREATE VIEW sorted AS SELECT i FROM small ORDER BY -i");
      if (engine == Engine.POSTGRES) {
        database.execute("UPDATE pg_class SET reltuples = 1200000 WHERE relname = 'big'");
      }
      TableBrowser browser = browser(database);

      assertThat(estimate(browser, "big"))
          .isEqualTo(new ScanEstimate(OptionalLong.of(1_200_000), false));
      assertThat(estimate(browser, "sorted"))
          .isEqualTo(new ScanEstimate(OptionalLong.of(2_000), true));
      assertThat(List.of("one", "total", "pairs"))
          .noneMatch(view -> estimate(browser, view).isCheap());
    }
  }

  @Test
  void postgresCountsPartitionsInTheirParentAndSizesWhatWasNeverAnalysed() {
    try (TestDatabase database = Engine.POSTGRES.create()) {
      database.execute(
          "CREATE TABLE events (id int) PARTITION BY RANGE (id)",
          "CREATE TABLE early PARTITION OF events FOR VALUES FROM (0) TO (5000)",
          "CREATE TABLE late PARTITION OF events FOR VALUES FROM (5000) TO (20000)",
          "CREATE TABLE unused PARTITION OF events DEFAULT",
          "INSERT INTO events SELECT generate_series(1, 10000)",
          "CREATE MATERIALIZED VIEW kept AS SELECT 1 AS id",
          "CREATE EXTENSION file_fdw",
          "CREATE SERVER files FOREIGN DATA WRAPPER file_fdw",
          "CREATE FOREIGN TABLE outside (id int) SERVER files OPTIONS (filename 'none.csv')");
      TableBrowser browser = browser(database);

      assertThat(names(browser)).containsExactly("public.events", "public.kept", "public.outside");
      assertThat(estimate(browser, "events").rows().orElseThrow()).isBetween(10_000L, 12_500L);
      assertThat(estimate(browser, "unused")).isEqualTo(new ScanEstimate(OptionalLong.of(0), true));
      assertThat(estimate(browser, "outside")).isEqualTo(UNKNOWN);
      TableBrowser reader =
          TableBrowser.on(Validator.on(database.asNewUser("SELECT (id) ON events").dataSource()));
      assertThat(estimate(reader, "events").isCheap()).isTrue();
    }
  }

  @Test
  void aDialectThatSaysNothingListsByJdbcAndIsNeverCheap() {
    Catalog h2 = new H2Dialect().catalog();
    Catalog plain =
        new Catalog() {
          @Override
          public Optional<Table> find(TableName name, Statements statements) throws SQLException {
            return h2.find(name, statements);
          }

          @Override
          public List<TableName> candidates(TableName name, Statements statements)
              throws SQLException {
            return h2.candidates(name, statements);
          }
        };
    try (TestDatabase database = Engine.H2.create()) {
      database.execute("CREATE TABLE t (id int)", "CREATE VIEW v AS SELECT id FROM t");
      Dialect dialect = OutsideDialect.wrapping(new H2Dialect()).withCatalog(plain);
      TableBrowser browser =
          TableBrowser.on(Validator.on(database.dataSource()).withDialect(dialect));

      assertThat(names(browser))
          .contains("public.t", "public.v")
          .noneMatch(name -> name.startsWith("information_schema"));
      assertThat(estimate(browser, "t")).isEqualTo(UNKNOWN);
    }
  }

  private static TableBrowser browser(TestDatabase database) {
    return TableBrowser.on(Validator.on(database.dataSource()));
  }

  /** The stand-in keeps its imitations in a schema of its own. */
  private static List<String> names(TableBrowser browser) {
    return browser.tables().stream()
        .map(TableName::toString)
        .filter(name -> !name.startsWith("stand_in."))
        .toList();
  }

  private static ScanEstimate estimate(TableBrowser browser, String table) {
    return browser.estimate(TableName.parse(table));
  }
}
