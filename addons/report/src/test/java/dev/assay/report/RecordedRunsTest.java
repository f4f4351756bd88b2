package dev.assay.report;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.Outcome;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.pipeline.history.History;
import dev.assay.support.Engine;
import dev.assay.support.OnEveryEngine;
import dev.assay.support.TestDatabase;
import java.util.List;
import java.util.OptionalLong;

class RecordedRunsTest {
  @OnEveryEngine
  void givesEachRecordedRunOnceAndOldestFirst(Engine engine) {
    try (TestDatabase database = engine.create()) {
      database.execute("CREATE TABLE t (id int)", "INSERT INTO t VALUES (1), (NULL)");
      History history = History.on(database.dataSource());
      assertThat(history.exists()).isFalse();
      history.createTables();
      assertThat(history.exists()).isTrue();
      Suite suite = table("t").expect(column("id").notNull(), column("id").atLeast(1));
      ValidationReport failed = Validator.on(database.dataSource()).validate(suite);
      history.record(failed);
      database.execute("DELETE FROM t WHERE id IS NULL");
      history.record(Validator.on(database.dataSource()).validate(suite));

      List<PastRun> runs = RecordedRuns.of(history, List.of("t", "unknown", "t"));

      assertThat(runs)
          .map(PastRun::outcome, PastRun::rows)
          .containsExactly(
              tuple(Outcome.FAIL, OptionalLong.of(2)), tuple(Outcome.PASS, OptionalLong.of(1)));
      assertThat(runs.get(0).results()).isEqualTo(PastRun.of(failed).get(0).results());
    }
  }
}
