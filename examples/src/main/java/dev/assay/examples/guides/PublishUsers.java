package dev.assay.examples.guides;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.rows;

import dev.assay.pipeline.Load;
import dev.assay.pipeline.LoadRejectedException;
import dev.assay.pipeline.LoadResult;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

public final class PublishUsers {
  public static void main(String[] arguments) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:h2:mem:;DATABASE_TO_LOWER=TRUE");
        Statement sql = connection.createStatement()) {
      sql.execute(
          """
          CREATE TABLE users (id int PRIMARY KEY, city varchar(32));
          INSERT INTO users VALUES (1, 'Oslo'), (2, 'Rome');
          CREATE TABLE users_staging (id int, city varchar(32));
          INSERT INTO users_staging VALUES (2, 'Milan'), (3, 'Lima'), (4, NULL)""");

      Load load =
          Load.into("users")
              .from("users_staging")
              .expecting(column("id").notNull().unique(), column("city").notNull())
              .mergeByRows("id");

      try {
        load.run(connection);
      } catch (LoadRejectedException rejected) {
        System.out.println(rejected.getMessage());
      }

      LoadResult result = load.quarantiningIn("bad_users", rows(1)).run(connection);
      System.out.println("\nWith a quarantine: " + result);
    }
  }
}
