package dev.assay.examples.guides;

import static dev.assay.Expectations.table;

import dev.assay.Validator;
import dev.assay.profile.Baseline;
import dev.assay.profile.Profiler;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

public final class DraftContract {
  public static void main(String[] arguments) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:h2:mem:;DATABASE_TO_LOWER=TRUE");
        Statement sql = connection.createStatement()) {
      sql.execute(
          """
          CREATE TABLE orders AS
          SELECT n AS order_id, CASE WHEN MOD(n, 4) = 0 THEN 'paid' ELSE 'shipped' END AS status,
            CASE WHEN MOD(n, 50) > 0 THEN n || '@example.org' END AS email
          FROM SYSTEM_RANGE(1, 1000) AS numbers (n)""");

      Profiler profiler = Profiler.on(Validator.on(connection));
      System.out.println(profiler.profile(table("orders")));

      Baseline baseline = profiler.suggest(table("orders"));
      baseline.contract().write(Path.of(arguments[0]));
      System.out.println("\nSuggested:");
      baseline
          .suite()
          .checks()
          .forEach(check -> System.out.println("  " + check.severity() + " " + check.name()));
    }
  }
}
