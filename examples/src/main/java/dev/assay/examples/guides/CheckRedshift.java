package dev.assay.examples.guides;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.table;

import dev.assay.Suite;
import dev.assay.Validator;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;

public final class CheckRedshift {
  /** Takes a JDBC URL, and a properties file with the driver's user and password. */
  public static void main(String[] arguments) throws IOException, SQLException {
    Properties login = new Properties();
    try (Reader file = Files.newBufferedReader(Path.of(arguments[1]))) {
      login.load(file);
    }
    Suite orders = table("sales.orders").expect(column("id").unique(), rowCount().atLeast(1));

    try (Connection connection = DriverManager.getConnection(arguments[0], login)) {
      Validator validator = Validator.on(connection).withTimeout(Duration.ofMinutes(10));
      System.out.println(validator.validate(orders));
    }
  }
}
