package dev.assay.support;

import dev.assay.addon.SimpleDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** A schema with a new name in a database that holds other things, which {@link #close} drops. */
public final class ScratchSchema implements AutoCloseable {
  private final String name = Names.random("assay_scratch");
  private final Login owner;

  private ScratchSchema(Login owner) {
    this.owner = owner;
    owner.execute("CREATE SCHEMA " + name);
  }

  /** Creates one in any database. */
  public static ScratchSchema at(String url, String user, String password) {
    return new ScratchSchema(Login.of(url, user, password));
  }

  /** Creates one in a test database, behind its guard if it has one. */
  public static ScratchSchema in(TestDatabase database) {
    return new ScratchSchema(database.login(database.user(), database.password()));
  }

  public String name() {
    return name;
  }

  /** Connections whose search path is this schema alone. */
  public DataSource dataSource() {
    return new SimpleDataSource(
        () -> {
          Connection connection = owner.dataSource().getConnection();
          try (Statement statement = connection.createStatement()) {
            statement.execute("SET search_path TO " + name);
            return connection;
          } catch (SQLException refused) {
            connection.close();
            throw refused;
          }
        });
  }

  /** Runs and commits each statement in this schema. */
  public void execute(String... sql) {
    new Login(owner.url(), owner.user(), owner.password(), dataSource()).execute(sql);
  }

  @Override
  public void close() {
    owner.execute("DROP SCHEMA " + name + " CASCADE");
  }
}
