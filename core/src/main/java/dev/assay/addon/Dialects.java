package dev.assay.addon;

import dev.assay.AssayException;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Product;
import dev.assay.dialect.Statements;
import java.sql.SQLException;
import java.util.List;
import java.util.ServiceLoader;

/** The installed dialects, of which a connection's is chosen. */
public record Dialects(List<Dialect> installed) {
  /** Those that {@link ServiceLoader} finds. */
  public static Dialects load() {
    return new Dialects(
        ServiceLoader.load(Dialect.class, Dialect.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList());
  }

  /** The dialect of the connected database. */
  public Dialect of(Statements statements) throws SQLException {
    Product product = new Product(statements);
    for (Dialect dialect : installed) {
      if (dialect.recognises(product)) {
        return dialect;
      }
    }
    throw new AssayException(
        "no dialect for "
            + product
            + " is installed; add dev.assay:assay-postgres, assay-redshift, assay-trino, assay-duckdb or assay-h2, whichever is its own, or give one of yours to withDialect()");
  }
}
