package dev.assay.testkit;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.assay.testkit.internal.contract.ContractCases;
import dev.assay.testkit.internal.contract.FixtureTable;
import dev.assay.testkit.internal.contract.RunGuarantees;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/**
 * The test that every dialect inherits: small tables with the answers that Assay must give on any
 * database. Extend it with your dialect on the test class path.
 *
 * <pre>{@code
 * class MyDialectTest extends DialectContract {
 *   protected DataSource emptySchema() {
 *     return myScratchSchema();
 *   }
 * }
 * }</pre>
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class DialectContract {
  /** For subclasses. */
  protected DialectContract() {}

  /**
   * Connections whose current schema is empty, and in which the contract may create and drop
   * tables. It touches no other schema. Called for each test; return the same one every time. The
   * connections must be in auto-commit mode.
   */
  protected abstract DataSource emptySchema();

  /** This database's name for a standard type, such as {@code double precision}. */
  protected String typeName(String standardName) {
    return standardName;
  }

  /**
   * Whether this database has a standard type. Cases that need one that it lacks are left out. Only
   * those that need a length to be kept say {@code character varying(n)}.
   */
  protected boolean hasType(String standardName) {
    return true;
  }

  /**
   * Whether a table can declare primary, unique and foreign keys. If not, their cases are left out.
   */
  protected boolean hasKeys() {
    return true;
  }

  /**
   * Whether rows can be updated in a transaction, and tables be temporary. If not, the promises
   * about a caller's writes are left out.
   */
  protected boolean hasTransactions() {
    return true;
  }

  /**
   * SQL that makes a value of the type {@code json} from its text, such as {@code CAST(? AS json)}.
   * Without it, the cases on nested data are left out.
   */
  protected Optional<String> jsonParameter() {
    return Optional.empty();
  }

  @TestFactory
  final Stream<DynamicNode> checksMeanWhatTheyMeanEverywhere() throws SQLException {
    Connection connection = emptySchema().getConnection();
    return ContractCases.all().stream()
        .<DynamicNode>map(topic -> dynamicContainer(topic.name(), tests(topic, connection)))
        .onClose(() -> close(connection));
  }

  private Stream<DynamicTest> tests(ContractCases.Topic topic, Connection connection) {
    return topic.cases().stream()
        .filter(each -> each.types().allMatch(this::hasType))
        .filter(each -> hasKeys() || !each.declaresKeys())
        .filter(each -> jsonParameter().isPresent() || each.types().noneMatch("json"::equals))
        .map(each -> dynamicTest(each.behaviour(), () -> each.verify(connection, this::spelling)));
  }

  private String spelling(String standard) {
    return standard.equals(FixtureTable.JSON_PARAMETER)
        ? jsonParameter().orElseThrow()
        : typeName(standard);
  }

  @TestFactory
  final Stream<DynamicTest> aRunKeepsItsPromises() {
    return Stream.concat(
            RunGuarantees.OF_READING.entrySet().stream(),
            RunGuarantees.OF_TRANSACTIONS.entrySet().stream().filter(each -> hasTransactions()))
        .sorted(Map.Entry.comparingByKey())
        .map(guarantee -> dynamicTest(guarantee.getKey(), () -> verify(guarantee.getValue())));
  }

  private void verify(RunGuarantees.Scenario scenario) throws SQLException {
    try (Connection connection = emptySchema().getConnection()) {
      new RunGuarantees(connection, this::typeName).verify(scenario);
    }
  }

  private static void close(Connection connection) {
    try {
      connection.close();
    } catch (SQLException failure) {
      throw new IllegalStateException("could not close the connection", failure);
    }
  }
}
