package dev.assay.reconcile;

import static dev.assay.Expectations.table;
import static dev.assay.reconcile.Comparisons.sameChecksum;
import static dev.assay.reconcile.Comparisons.sameRowsBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Outcome;
import dev.assay.Validator;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two PostgreSQL databases whose sessions are set up differently. */
class SessionSettingsTest {
  private static final Reconciliation SAME =
      Reconciliation.of(table("t"), table("t")).expect(sameRowsBy("id"), sameChecksum());

  private final TestDatabase source = Engine.POSTGRES.create();
  private final TestDatabase target = Engine.POSTGRES.create();
  private final Reconciler reconciler =
      Reconciler.between(Validator.on(source.dataSource()), Validator.on(target.dataSource()));

  @AfterEach
  void drop() {
    source.close();
    target.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      '{"a":1,"b":2}'::json          | '{"b": 2, "a": 1}'::json         | '{"a":2,"b":1}'::json
      '{"a":1,"b":2}'::json          | '{"b":2,"a":1}'::jsonb           | '{"a":1}'::jsonb
      ARRAY['{"a":1,"b":2}'::json]   | ARRAY['{"b":2,"a":1}'::json]     | ARRAY['{}'::json]
      interval '1 day 2 hours'       | interval '1 day 2 hours'         | interval '1 day'
      ARRAY[interval '3 mons']       | ARRAY[interval '3 mons']         | ARRAY[interval '3 days']
      ARRAY['ab'::bytea]             | ARRAY['ab'::bytea]               | ARRAY['ac'::bytea]
      """)
  void equalValuesAreEqualHoweverTheyPrint(String value, String equal, String other) {
    set(target, "intervalstyle = iso_8601", "bytea_output = escape");
    source.execute("CREATE TABLE t AS SELECT generate_series(1, 2) AS id, " + value + " AS v");
    target.execute(
        "CREATE TABLE t AS SELECT 1 AS id, " + equal + " AS v UNION ALL SELECT 2, " + other);

    assertThat(reconciler.reconcile(SAME).results().get(0).message())
        .isEqualTo("1 row (50%): 1 changed");
  }

  @Test
  void theSideThatWaitsIsNotDroppedAsIdle() {
    for (TestDatabase side : List.of(source, target)) {
      side.execute("CREATE VIEW t AS SELECT 1 AS id FROM pg_sleep(0.7)");
      set(side, "idle_in_transaction_session_timeout = 500");
    }

    assertThat(reconciler.reconcile(SAME).outcome()).isEqualTo(Outcome.PASS);
  }

  private static void set(TestDatabase database, String... settings) {
    for (String setting : settings) {
      database.execute(
          "ALTER DATABASE "
              + database.rows("SELECT current_database()").get(0).get(0)
              + " SET "
              + setting);
    }
  }
}
