package dev.assay.support;

/** Makes the tables of one PostgreSQL test database foreign tables of another. */
public final class ForeignServer {
  private ForeignServer() {}

  /** Creates the server {@code remote}, which every local user reaches as this remote user. */
  public static void create(TestDatabase local, String remoteUrl, String user, String password) {
    Endpoint remote = Endpoint.parse(remoteUrl);
    local.execute(
        "CREATE EXTENSION postgres_fdw",
        "CREATE SERVER remote FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '%s', port '%s', dbname '%s')"
            .formatted(remote.host(), remote.port(), remote.database()),
        "CREATE USER MAPPING FOR PUBLIC SERVER remote OPTIONS (user '%s', password '%s')"
            .formatted(user, password));
  }
}
