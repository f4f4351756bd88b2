package dev.assay.support;

import java.util.Objects;
import org.postgresql.ds.PGSimpleDataSource;

/** Where a PostgreSQL server listens, its superuser, and a database that is always there. */
record Endpoint(String host, int port, String database, String user, String password) {
  static Endpoint parse(String url) {
    PGSimpleDataSource parsed = new PGSimpleDataSource();
    parsed.setUrl(url);
    return new Endpoint(
        parsed.getServerNames()[0],
        parsed.getPortNumbers()[0],
        Objects.requireNonNullElse(parsed.getDatabaseName(), "postgres"),
        Objects.requireNonNullElse(parsed.getUser(), "postgres"),
        Objects.requireNonNullElse(parsed.getPassword(), ""));
  }

  String url(String name) {
    return "jdbc:postgresql://" + host + ":" + port + "/" + name;
  }

  Login admin() {
    return Login.of(url(database), user, password);
  }
}
