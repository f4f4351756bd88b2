package dev.assay.examples.guides;

import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;
import static dev.assay.examples.custom.ValidEan.validEan;

import dev.assay.Suite;
import dev.assay.Validator;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

public final class CheckBarcodes {
  public static void main(String[] arguments) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:h2:mem:;DATABASE_TO_LOWER=TRUE");
        Statement sql = connection.createStatement()) {
      sql.execute(
          """
          CREATE TABLE products (id int, barcode varchar(16));
          INSERT INTO products VALUES
            (1, '4006381333931'), (2, '4006381333932'), (3, 'unknown'), (4, NULL)""");

      Suite products =
          table("products").identifiedBy("id").expect(validEan("barcode").tolerating(rows(1)));
      System.out.println(Validator.on(connection).validate(products));
    }
  }
}
