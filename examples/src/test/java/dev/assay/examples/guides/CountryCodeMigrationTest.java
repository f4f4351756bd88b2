package dev.assay.examples.guides;

import static dev.assay.Expectations.column;
import static dev.assay.testkit.AssayAssertions.assertThatTable;

import dev.assay.testkit.H2Extension;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(H2Extension.class)
class CountryCodeMigrationTest {
  @Test
  void everyCustomerGetsACountryCode(DataSource database) throws SQLException {
    Flyway.configure().dataSource(database).target("1").load().migrate();
    try (Connection connection = database.getConnection();
        Statement sql = connection.createStatement()) {
      sql.execute("INSERT INTO customers VALUES (1, 'Norway'), (2, ' denmark'), (3, 'se')");
    }

    Flyway.configure().dataSource(database).load().migrate();

    assertThatTable(database, "customers")
        .satisfies(
            column("country").isAbsent(), column("country_code").notNull().in("DK", "NO", "SE"));
  }
}
