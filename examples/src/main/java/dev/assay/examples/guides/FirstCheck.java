package dev.assay.examples.guides;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;

import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

public final class FirstCheck {
  public static void main(String[] arguments) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:h2:mem:;DATABASE_TO_LOWER=TRUE");
        Statement sql = connection.createStatement()) {
      sql.execute(
          """
          CREATE TABLE orders (id int, status varchar(16), total int, email varchar(64));
          INSERT INTO orders VALUES
            (1, 'paid', 20, 'a@example.org'),
            (2, 'piad', 35, 'b@example.org'),
            (3, 'shipped', NULL, 'c at example.org')""");

      Suite orders =
          table("orders")
              .identifiedBy("id")
              .sensitive("email")
              .expect(
                  column("id").notNull().unique(),
                  column("status").in("paid", "shipped"),
                  column("total").notNull().tolerating(rows(1)),
                  column("email").matches("@").asWarning(),
                  column("totl").atLeast(0));

      ValidationReport report = Validator.on(connection).validate(orders);
      System.out.println(report);
    }
  }
}
