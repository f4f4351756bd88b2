package dev.assay.examples.guides;

import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.RecordedRun;
import dev.assay.pipeline.history.Trend;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.h2.jdbcx.JdbcDataSource;

public final class WatchRowCount {
  public static void main(String[] arguments) throws SQLException {
    JdbcDataSource database = new JdbcDataSource();
    database.setURL("jdbc:h2:mem:watch;DATABASE_TO_LOWER=TRUE");
    try (Connection connection = database.getConnection();
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE users (id int); CREATE SCHEMA quality");

      History history =
          History.on(database)
              .inSchema("quality")
              .notifying(changes -> changes.forEach(it -> System.out.println("alert: " + it)));
      history.createTables();

      Check steady = Trend.of(rowCount()).withinPercentOfLastRun(20);
      Suite users = table("users").expect(steady);

      for (int rows : List.of(1000, 1040, 400, 400, 1050)) { // five nights
        sql.execute("TRUNCATE TABLE users");
        sql.execute("INSERT INTO users SELECT * FROM SYSTEM_RANGE(1, " + rows + ")");

        RecordedRun run = history.validate(Validator.on(database), users);
        System.out.println(rows + " rows: " + run.report().outcome());
      }
    }
  }
}
