package dev.assay.integration.trino;

import dev.assay.testkit.DialectContract;
import java.util.Optional;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

@OnTrino
class TrinoContractTest extends DialectContract {
  private TrinoSchema schema;

  @BeforeAll
  void createSchema() {
    schema = new TrinoSchema();
  }

  @AfterAll
  void dropSchema() {
    schema.close();
  }

  @Override
  protected DataSource emptySchema() {
    return schema.dataSource();
  }

  @Override
  protected String typeName(String standardName) {
    return TrinoSchema.spelling(standardName);
  }

  /**
   * The memory connector of Trino 435 refuses it. {@link TrinoTypesTest} has the names of types.
   */
  @Override
  protected boolean hasType(String standardName) {
    return !standardName.endsWith("NOT NULL");
  }

  @Override
  protected boolean hasKeys() {
    return false;
  }

  @Override
  protected boolean hasTransactions() {
    return false;
  }

  @Override
  protected Optional<String> jsonParameter() {
    return Optional.of("JSON_PARSE(?)");
  }
}
