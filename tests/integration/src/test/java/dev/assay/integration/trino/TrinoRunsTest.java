package dev.assay.integration.trino;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.percent;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;
import static dev.assay.support.OnStandIn.answers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Cancellation;
import dev.assay.Check;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.addon.SimpleDataSource;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Names, snapshots, access rules, and stopping a run. */
class TrinoRunsTest extends InTrinoSchema {
  @Test
  void tpchKeysAndReferencesPass() {
    assertThat(
            answers(
                table("tpch.tiny.lineitem")
                    .expect(
                        columns("orderkey", "linenumber").primaryKey(),
                        column("orderkey").references("tpch.tiny.orders", "orderkey"),
                        columns("partkey", "suppkey")
                            .references("tpch.tiny.partsupp", "partkey", "suppkey"))))
        .containsExactly("PASSED 0", "PASSED 0", "PASSED 0");
  }

  @Test
  void plantedFaultsGiveExactCountsAcrossCatalogs() {
    schema.execute(
        "CREATE TABLE planted AS SELECT orderkey, custkey, orderstatus FROM tpch.tiny.orders",
        "INSERT INTO planted VALUES (1, 1, 'O'), (2, 1, 'O'), (-1, 9999, 'X'), (-2, 9999, NULL), (-3, 9998, 'O')");

    assertThat(
            answers(
                table("planted")
                    .expect(
                        column("orderkey").unique(),
                        column("custkey").references("TPCH.Tiny.Customer", "CustKey"),
                        column("orderstatus").in("F", "O", "P").notNull())))
        .containsExactly("FAILED 4", "FAILED 3", "FAILED 1", "FAILED 1");
  }

  /** The tpch connector applies a condition on the status itself. */
  @Test
  void aScopeThatAConnectorTakesOverHasTheSameRows() {
    long pending =
        Long.parseLong(
            schema.ask("SELECT count_if(orderstatus || '' = 'P') FROM tpch.tiny.orders").get(0));
    Suite orders = table("tpch.tiny.orders").where(column("orderstatus").in("P", "p", "O "));

    assertThat(answers(orders.expect(column("orderkey").atMost(0))))
        .containsExactly("FAILED " + pending);
  }

  @Test
  void aNameThatResolvesToNothingSaysWhy() {
    Validator withoutCatalog =
        Validator.on(
            new SimpleDataSource(
                () -> DriverManager.getConnection(TrinoCluster.url(), "assay", null)));

    assertThat(message(schema.validator(), "tpch.tiny.order"))
        .contains("did you mean \"tpch.tiny.orders\"");
    assertThat(message(schema.validator(), "nowhere.tiny.orders")).startsWith("no table");
    assertThat(message(withoutCatalog, "tiny.orders"))
        .isEqualTo(
            "the connection has no default catalog; write catalog.schema.table, or end the URL in /catalog/schema");
  }

  /**
   * Both states of the table fail each check, and a count from one with a count from the other
   * passes.
   */
  @Test
  void everyVerdictComesFromOneStatement() {
    assertThat(whileChanging("(1), (1)", "(1), (NULL)", column("id").primaryKey().check()))
        .isEqualTo("FAILED  id primary key: 1 row (50%); 1 row with a NULL key");
    assertThat(
            whileChanging("1, 1, 1, 2, 3", "1, 1", column("id").unique().tolerating(percent(50))))
        .startsWith("FAILED  id unique: 2 rows (100%)");
    assertThat(
            whileChanging(
                "1, 1",
                "1",
                rowCount().atLeast(2).warningUnless(column("id").repeatedKeys().equalTo(0))))
        .endsWith("row count is 1");
    assertThat(whileChanging("1, 2, 3", "1, nan()", column("id").median().atMost(1)))
        .startsWith("FAILED");
  }

  @Test
  void aRunBeginsNoTransactionAndPutsTheZoneBack() throws SQLException {
    schema.execute("CREATE VIEW seen AS SELECT 'x' AS v");
    Suite suite =
        table("seen")
            .inZone(ZoneId.of("Asia/Kathmandu"))
            .expect(
                everyRow("CAST(v AS integer) > 0"),
                everyRow("current_timezone() = 'Asia/Kathmandu'"));
    try (Connection connection = schema.dataSource().getConnection()) {
      JdbcStatements sql = new JdbcStatements(connection);
      sql.execute("SET TIME ZONE 'Europe/Oslo'");

      assertThat(answers(Validator.on(connection), suite)).containsExactly("ERROR", "PASSED 0");
      assertThat(connection.getAutoCommit()).isTrue();
      assertThat(sql.rows("SELECT current_timezone()", row -> row.getString(1)))
          .containsExactly("Europe/Oslo");

      connection.setAutoCommit(false);
      assertThatThrownBy(() -> Validator.on(connection).validate(suite))
          .hasMessageContaining("roll it back");
      connection.rollback();
    }
  }

  @Test
  void filtersAndMasksAreUnseenAndDenialsAreErrors() {
    schema.execute(
        "CREATE TABLE guarded (region, email) AS VALUES ('north', 'ann@example.org'), ('south', NULL)");
    Suite suite = table("guarded").expect(column("email").notNull(), column("region").notNull());
    Function<String, List<String>> seenBy = user -> answers(Validator.on(schema.as(user)), suite);

    assertThat(seenBy.apply("assay")).containsExactly("FAILED 1", "PASSED 0");
    assertThat(seenBy.apply("filtered")).containsExactly("PASSED 0", "PASSED 0");
    assertThat(seenBy.apply("masked")).containsExactly("PASSED 0", "PASSED 0");
    assertThat(seenBy.apply("limited")).containsExactly("ERROR", "PASSED 0");
    assertThat(seenBy.apply("stranger")).containsExactly("ERROR", "ERROR");
  }

  @Test
  void aTimeoutStopsTheQueryOnTheCluster() {
    ValidationReport report =
        schema.validator().withTimeout(Duration.ofSeconds(3)).validate(endless("timed"));

    assertThat(report.results().get(0).message()).startsWith("timed out after 3s");
    awaitState("timed", "FAILED");
  }

  @Test
  void aCancellationStopsTheQueryOnTheCluster() {
    Cancellation cancellation = new Cancellation();
    CompletableFuture<ValidationReport> run =
        CompletableFuture.supplyAsync(
            () -> schema.validator().withCancellation(cancellation).validate(endless("cancelled")));
    awaitState("cancelled", "RUNNING");
    cancellation.cancel();

    assertThat(run.join().results().get(0).status()).isEqualTo(Status.NOT_EVALUATED);
    awaitState("cancelled", "FAILED");
  }

  @Test
  void aResultThatIsCutOffIsNeverTakenForAWholeOne() {
    Cancellation cancellation = new Cancellation();
    Validator validator = schema.validator().withCancellation(cancellation);

    assertThatThrownBy(
            () ->
                validator.inspect(
                    ZoneOffset.UTC,
                    database -> {
                      Select all =
                          database
                              .rows(table("tpch.sf1000.orders"))
                              .select(List.of(Expr.name("orderkey")));
                      database.forEachRow(all, row -> cancellation.cancel());
                      return true;
                    }))
        .hasMessage("the run was cancelled");
  }

  @Test
  void aWideSuiteIsSplitToFit() {
    List<Check> checks = new ArrayList<>();
    for (int i = 0; i < 130; i++) {
      checks.add(column("nationkey").lessThan(i).check());
      checks.add(column("name").doesNotMatch("^X{" + (i + 1) + "}").check());
    }
    checks.add(column("nationkey").in(IntStream.range(1, 5_000).boxed().toList()).check());

    List<String> answers = answers(table("tpch.tiny.nation").expect(checks));

    assertThat(answers).startsWith("FAILED 25", "PASSED 0", "FAILED 24").endsWith("FAILED 1");
    assertThat(answers).filteredOn("PASSED 0"::equals).hasSize(130 + 105);
  }

  private String whileChanging(String before, String after, Check check) {
    String create =
        "CREATE OR REPLACE VIEW changing AS SELECT CAST(v AS double) AS id FROM (VALUES %s) AS t (v)";
    schema.execute(create.formatted(before));
    return schema
        .validator()
        .withSamples(0)
        .withListener(
            progress -> {
              if (progress.done() == 1) {
                schema.execute(create.formatted(after));
              }
            })
        .validate(table("changing").expect(check))
        .results()
        .get(0)
        .toString();
  }

  private Suite endless(String mark) {
    return table("tpch.sf1000.lineitem").expect(column("comment").notIn(schema.name() + mark));
  }

  private void awaitState(String mark, String state) {
    String query =
        "SELECT state FROM system.runtime.queries WHERE strpos(query, '%s' || '%s') > 0"
            .formatted(schema.name(), mark);
    for (int attempt = 0; attempt < 100 && !schema.ask(query).contains(state); attempt++) {
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }
    assertThat(schema.ask(query)).containsExactly(state);
  }

  private static String message(Validator validator, String table) {
    return validator
        .validate(table(table).expect(rowCount().atLeast(1)))
        .results()
        .get(0)
        .message();
  }
}
