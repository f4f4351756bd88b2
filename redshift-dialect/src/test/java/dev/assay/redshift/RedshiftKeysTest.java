package dev.assay.redshift;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.catalog.CheckException;
import dev.assay.support.OnStandIn;
import dev.assay.support.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RedshiftKeysTest extends OnStandIn {
  private static final Suite ORDERS =
      table("orders")
          .expect(column("id").unique(), column("customer").references("customers", "id"));
  private static final RedshiftDialect STRICT = new RedshiftDialect().withStrictKeys();

  @BeforeEach
  void breakDeclaredKeys() {
    database.execute(
        "CREATE TABLE customers (gone int, region char(2), id int PRIMARY KEY, UNIQUE (id, region))",
        "ALTER TABLE customers DROP COLUMN gone",
        """
        CREATE TABLE orders (id int PRIMARY KEY, code varchar(8), customer int REFERENCES customers,
          region char(2), UNIQUE (region, code),
          FOREIGN KEY (customer, region) REFERENCES customers (id, region))""");
    database.stopEnforcingKeys();
    database.execute(
        "INSERT INTO customers VALUES ('eu', 1), ('eu', 1), ('us', 2)",
        """
        INSERT INTO orders VALUES
          (1, 'a', 1, 'eu'), (1, 'a', 1, 'eu'), (1, 'b', 2, 'eu'), (2, 'c', 9, 'us'), (3, 'c', NULL, 'eu')""");
  }

  @Test
  void findsDuplicatesAndOrphansUnderDeclaredKeys() {
    assertThat(answers(validator, ORDERS)).containsExactly("FAILED 3", "FAILED 1");
  }

  /** PostgreSQL's planner trusts a primary key too, and drops the columns grouped beside one. */
  @Test
  void groupsAreNotMergedOnTheWordOfAPrimaryKey() {
    Suite suite = table("orders").expect(rowCount().atLeast(2).per("id", "code"));

    assertThat(database.rows("SELECT 1 FROM orders GROUP BY id, code")).hasSize(3);
    assertThat(validator.validate(suite).results().get(0).failingGroups()).hasSize(3);
  }

  @Test
  void noCountOrSampleGroupsByAKeyThatThePlannerCanKnow() {
    Suite suite =
        ORDERS.expect(
            column("id").determines("code"),
            columns("id").noOverlaps("code", "region"),
            column("code").unique().per("id"),
            column("customer").references("customers", "id").per("id"),
            column("id").distinctCount().equalTo(3),
            rowCount().atMost(1).per("id"));

    assertThat(validator.validate(suite).failures()).hasSize(7);
    assertThat(String.join("\n", sent))
        .contains("PARTITION BY", "DISTINCT")
        .doesNotContain("EXISTS")
        .doesNotContainPattern(
            "(GROUP BY|PARTITION BY|DISTINCT) (?!CASE WHEN RANDOM|\"(keys|marked)\")")
        .doesNotContainPattern("\"(id|code)\" AS \"g|\"id\" AS \"k0\"\nFROM \"public\".\"orders");
  }

  @Test
  void buildsASuiteFromTheDeclaredKeys() {
    assertThat(validator.validate(DeclaredKeys.of(validator, "ORDERS")).results())
        .map(result -> result.name() + ": " + result.failingRows().orElseThrow())
        .containsExactly(
            "id unique in table: 3",
            "(region, code) unique in table: 2",
            "customer references public.customers (id): 1",
            "(customer, region) references public.customers (id, region): 2");
  }

  @Test
  void aTableWithoutKeysGivesASuiteWithoutChecks() {
    database.execute("CREATE TABLE bare (id int)");

    assertThat(DeclaredKeys.of(validator, "bare").checks()).isEmpty();
  }

  @Test
  void aViewDeclaresNoKeys() {
    database.execute("CREATE VIEW recent AS SELECT * FROM orders");

    assertThatThrownBy(() -> DeclaredKeys.of(validator, "recent"))
        .isInstanceOf(CheckException.class)
        .hasMessage(
            "keys are declared only on a Redshift table in the connected database, and public.recent is not one");
  }

  @Test
  void aStrictPlanShowsEachCopyBeingMadeAndDropped() {
    assertThat(
            validator
                .withDialect(STRICT)
                .plan(table("orders").expect(column("id").unique()))
                .statements())
        .map(sql -> sql.substring(0, sql.indexOf(' ')))
        .containsExactly("SELECT", "CREATE", "SELECT", "DROP");
  }

  @Test
  void theCallersTransactionIsOneSnapshotAndNeedsNoFurtherScan() throws SQLException {
    try (Connection connection = database.connect()) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      connection.setAutoCommit(false);
      Suite suite = table("orders").expect(column("id").primaryKey());

      assertThat(Validator.on(connection).plan(suite).scansPerTable()).containsValue(2L);
    }
  }

  @Test
  void strictModeCountsOnCopiesAndLeavesNoneBehind() throws SQLException {
    try (Connection connection = Statements.intercept(database.connect(), sent::add)) {
      Validator strict = Validator.on(connection).withDialect(STRICT);
      assertThat(answers(strict, ORDERS)).containsExactly("FAILED 3", "FAILED 1");
      assertThat(sent).filteredOn(sql -> sql.startsWith("CREATE TEMPORARY TABLE")).hasSize(3);

      connection.setAutoCommit(false);
      ask(connection, "INSERT INTO orders VALUES (2, 'z', 8, 'eu')");
      assertThat(answers(strict, ORDERS)).containsExactly("FAILED 5", "FAILED 2");
      assertThat(ask(connection, "SELECT COUNT(*) FROM pg_class WHERE relname LIKE 'assay%'"))
          .isEqualTo("0");
    }
  }

  @Test
  void strictModeNamesThePrivilegeThatItNeeds() {
    Object name = database.rows("SELECT current_database()").get(0).get(0);
    database.execute("REVOKE TEMP ON DATABASE " + name + " FROM PUBLIC");

    assertThat(answers(asUserWith("SELECT ON orders, customers").withDialect(STRICT), ORDERS))
        .containsOnly(
            "ERROR strict keys need a temporary table, and the user lacks the privilege; grant TEMP on the database");
  }
}
