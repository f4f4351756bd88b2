package dev.assay.examples.guides;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.table;

import com.zaxxer.hikari.HikariDataSource;
import dev.assay.Suite;
import dev.assay.ValidationFailedException;
import dev.assay.Validator;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;

public final class ImportWithSpring {
  private static final Suite ORDERS = table("orders").expect(column("id").notNull().unique());

  @EnableTransactionManagement
  static class OrderImport {
    private final JdbcTemplate jdbc;
    private final Validator validator;

    OrderImport(DataSource pool) {
      this.jdbc = new JdbcTemplate(pool);
      this.validator = Validator.on(new TransactionAwareDataSourceProxy(pool));
    }

    @Transactional
    public void importOrders(List<Integer> ids) {
      ids.forEach(id -> jdbc.update("INSERT INTO orders (id) VALUES (?)", id));
      validator.validate(ORDERS).throwIfFailed();
    }
  }

  public static void main(String[] arguments) {
    try (var pool = new HikariDataSource();
        var spring = new AnnotationConfigApplicationContext()) {
      pool.setJdbcUrl("jdbc:h2:mem:shop;DATABASE_TO_LOWER=TRUE");
      JdbcTemplate jdbc = new JdbcTemplate(pool);
      jdbc.execute("CREATE TABLE orders (id int)");
      spring.registerBean(DataSourceTransactionManager.class, pool);
      spring.registerBean(OrderImport.class, pool);
      spring.refresh();

      OrderImport service = spring.getBean(OrderImport.class);
      service.importOrders(List.of(1, 2));
      try {
        service.importOrders(List.of(2, 3));
      } catch (ValidationFailedException failure) {
        System.out.println(failure.getMessage());
      }
      System.out.println("\nCommitted: " + jdbc.queryForList("SELECT id FROM orders", int.class));
    }
  }
}
