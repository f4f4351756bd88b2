package dev.assay.contracts;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.percent;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code and the contract of docs/reference/contracts.md. */
class ContractsGuideTest {
  private static final String YAML = Samples.resource("orders.odcs.yaml");

  @TempDir Path folder;

  @Test
  void theGuideShowsTheContractThatIsTested() throws IOException {
    assertThat(guide()).contains(YAML);
  }

  @Test
  void theGuidesCustomRuleIsTheCheckThatItSpells() throws IOException {
    String rule = guide().substring(guide().indexOf("- type: custom"));
    Contract contract =
        Contract.parse(Samples.onTable("quality:\n" + rule.substring(0, rule.indexOf("```"))));

    assertThat(contract.suites().get(0).checks())
        .containsExactly(
            column("shipped_at")
                .atLeast(column("placed_at"))
                .when(column("status").in("shipped"))
                .per("shop")
                .perDay("placed_at")
                .tolerating(percent(0.5)));
  }

  private static String guide() throws IOException {
    return Files.readString(
        Path.of(System.getProperty("assay.root"), "docs/reference/contracts.md"));
  }

  @Test
  void runsAContract() throws IOException {
    Path file = Files.writeString(folder.resolve("orders.odcs.yaml"), YAML);
    try (TestDatabase database = Engine.H2.create()) {
      database.execute(
          "CREATE SCHEMA staging",
          "CREATE TABLE staging.customers (id int)",
          "CREATE TABLE staging.orders (id int, email text, country varchar(2), total int, customer_id int, placed_at timestamp with time zone)",
          "INSERT INTO staging.orders VALUES (1, 'a@b', 'NO', 0, NULL, now())");
      DataSource dataSource = database.dataSource();

      Contract contract = Contract.read(file).inSchema("staging");
      ValidationReport report = Validator.on(dataSource).validate(contract.suites());

      assertThat(report.results())
          .filteredOn(result -> result.status() != Status.PASSED)
          .extracting(ExpectationResult::name)
          .containsExactly("no free orders");
    }
  }

  @Test
  void writesAContract() {
    Path file = folder.resolve("orders.odcs.yaml");

    Suite orders = table("sales.orders").expect(column("id").notNull().unique().noGaps());
    Contract.builder("orders").version("1.2.0").add(orders).build().write(file);

    assertThat(Contract.read(file).suites()).containsExactly(orders);
  }

  @Test
  void editsAndComparesAContract() {
    Contract contract = Contract.parse(YAML);

    Place orders = Place.table("orders");
    Contract edited =
        contract
            .edit()
            .set(orders.column("total").key("logicalTypeOptions"), "minimum", -5)
            .addColumn(orders, "coupon", "string")
            .addRule(orders.column("coupon"), column("coupon").upperCase())
            .remove(orders.column("email").key("required"))
            .contract();

    List<Change> changes = contract.changesTo(edited);
    boolean needsNewMajorVersion = changes.stream().anyMatch(Change::breaksConsumers);

    assertThat(needsNewMajorVersion).isTrue();
    assertThat(changes)
        .extracting(Change::toString)
        .containsExactly(
            "STRICTER    orders.coupon: the column is added",
            "BREAKING    orders.email: \"email not null\" is removed",
            "BREAKING    orders.total: \"total at least 0\" becomes \"total at least -5\"",
            "STRICTER    orders.coupon: \"coupon upper case\" is added");
  }
}
