package dev.assay.integration.runs;

import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Validator;
import dev.assay.addon.Database;
import dev.assay.addon.Dialects;
import dev.assay.addon.JdbcStatements;
import dev.assay.rule.Readings;
import dev.assay.rule.Rows;
import dev.assay.sql.Select;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The way in that add-ons use. */
class InspectionTest {
  @ParameterizedTest
  @CsvSource({"H2, H2", "POSTGRES, PostgreSQL"})
  void anInspectionReadsTheRowsInScope(Engine engine, String dialect) throws SQLException {
    try (TestDatabase database = engine.create();
        Connection connection = database.connect()) {
      database.execute("CREATE TABLE t (n int)", "INSERT INTO t VALUES (3), (1), (2)");

      List<Object> found =
          Validator.on(connection).withSamples(7).inspect(ZoneOffset.UTC, InspectionTest::read);

      assertThat(found).containsExactly(dialect, 7, 2L, 3L, 2L, 3L, List.of(6));
      assertThat(Dialects.load().of(new JdbcStatements(connection)).name()).isEqualTo(dialect);
    }
  }

  private static List<Object> read(Database database) {
    Rows rows = database.rows(table("t").where("n > 1"));
    Select select =
        rows.select(List.of(rows.column("n").value())).orderBy(List.of(rows.column("n").value()));
    List<Object> found = new ArrayList<>(List.of(database.dialect().name(), database.samples()));
    database.query(select).stream().map(Readings::values).forEach(found::addAll);
    database.forEachRow(select, row -> found.addAll(row.values()));
    found.add(
        database.read(statements -> statements.list("SELECT SUM(n) FROM t", row -> row.getInt(1))));
    return found;
  }
}
