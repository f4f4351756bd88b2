package dev.assay.integration.trino;

import dev.assay.Suite;
import dev.assay.Validator;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** Tests that share a schema of their own on the cluster. */
@OnTrino
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class InTrinoSchema {
  TrinoSchema schema;

  @BeforeAll
  final void createSchema() {
    schema = new TrinoSchema();
  }

  @AfterAll
  final void dropSchema() {
    schema.close();
  }

  /** Each result's status, and its failing rows if it counts any. */
  final List<String> answers(Suite suite) {
    return answers(schema.validator(), suite);
  }

  static List<String> answers(Validator validator, Suite suite) {
    return validator.withSamples(0).validate(suite).results().stream()
        .map(
            result ->
                result.status()
                    + (result.failingRows().isPresent()
                        ? " " + result.failingRows().getAsLong()
                        : ""))
        .toList();
  }
}
