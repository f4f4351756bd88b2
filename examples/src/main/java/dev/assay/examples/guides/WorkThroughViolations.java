package dev.assay.examples.guides;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.table;

import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.Violations;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;

public final class WorkThroughViolations {
  private static final Suite USERS =
      table("users").identifiedBy("id").expect(column("email").notNull());

  public static void main(String[] arguments) throws SQLException {
    JdbcDataSource database = new JdbcDataSource();
    database.setURL("jdbc:h2:mem:violations;DATABASE_TO_LOWER=TRUE");
    try (Connection connection = database.getConnection();
        Statement sql = connection.createStatement()) {
      sql.execute(
          """
          CREATE TABLE users (id int, email varchar(64));
          INSERT INTO users VALUES (1, NULL), (2, NULL), (3, 'c@example.org')""");
      History history = History.on(database);
      history.createTables();
      check("first run", history, database);

      Violations open = history.violations().ofTable("users").open();
      open.accept("data team", "accounts from before email was required");
      sql.execute("INSERT INTO users VALUES (4, NULL)");
      check("a new bad row", history, database);

      sql.execute("UPDATE users SET email = 'd@example.org' WHERE id = 4");
      check("after its repair", history, database);
    }
  }

  private static void check(String step, History history, DataSource database) {
    var result = history.validate(Validator.on(database), USERS).report().result("email not null");
    List<String> openKeys =
        history.violations().open().list(100).stream()
            .flatMap(violation -> violation.rowKey().stream())
            .sorted()
            .toList();
    System.out.printf("%s: %s, %s; open: %s%n", step, result.status(), result.message(), openKeys);
  }
}
