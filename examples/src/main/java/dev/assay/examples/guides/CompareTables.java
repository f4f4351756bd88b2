package dev.assay.examples.guides;

import static dev.assay.Expectations.table;
import static dev.assay.reconcile.Comparisons.sameRowCount;
import static dev.assay.reconcile.Comparisons.sameRowsBy;
import static dev.assay.reconcile.Comparisons.sameSum;

import dev.assay.Validator;
import dev.assay.reconcile.Reconciler;
import dev.assay.reconcile.Reconciliation;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

public final class CompareTables {
  private static final String NEW_DATABASE = "jdbc:h2:mem:;DATABASE_TO_LOWER=TRUE";

  public static void main(String[] arguments) throws SQLException {
    try (Connection shop = DriverManager.getConnection(NEW_DATABASE);
        Connection warehouse = DriverManager.getConnection(NEW_DATABASE);
        Statement inShop = shop.createStatement();
        Statement inWarehouse = warehouse.createStatement()) {
      inShop.execute(
          """
          CREATE TABLE orders (id int, status varchar(16), total int);
          INSERT INTO orders VALUES (1, 'paid', 10), (2, 'paid', 20), (3, 'paid', 5)""");
      inWarehouse.execute(
          """
          CREATE TABLE dw_orders (order_id bigint, status char(8), total numeric(9, 2), batch int);
          INSERT INTO dw_orders VALUES (1, 'paid', 10, 7), (2, 'piad', 20, 7)""");

      Reconciliation orders =
          Reconciliation.of(table("orders"), table("dw_orders"))
              .pairing("id", "order_id")
              .ignoring("batch")
              .expect(sameRowCount(), sameSum("total"), sameRowsBy("id"));

      Reconciler reconciler = Reconciler.between(Validator.on(shop), Validator.on(warehouse));
      System.out.println(reconciler.reconcile(orders));
    }
  }
}
