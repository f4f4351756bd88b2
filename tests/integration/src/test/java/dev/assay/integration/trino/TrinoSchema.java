package dev.assay.integration.trino;

import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.addon.SimpleDataSource;
import dev.assay.testkit.internal.contract.FixtureTable;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import javax.sql.DataSource;

/** A schema of the cluster's memory catalog, which {@link #close} drops. */
public final class TrinoSchema implements AutoCloseable {
  /** On tables this small, nearly all of a query's time goes into starting its tasks. */
  private static final String FEW_TASKS =
      "sessionProperties=min_hash_partition_count:1;max_hash_partition_count:"
          + Integer.getInteger("assay.trino.partitions", 2)
          + ";task_concurrency:1;distributed_sort:false;redistribute_writes:false;enable_dynamic_filtering:false";

  private final String name;

  /** One with a new name. */
  TrinoSchema() {
    this("s" + UUID.randomUUID().toString().replace("-", ""));
  }

  /** Takes the name as SQL writes it, and replaces what an earlier run left under it. */
  public TrinoSchema(String name) {
    this.name = name;
    close();
    execute("CREATE SCHEMA " + name);
  }

  /** Trino's spelling of a standard type, or of a parameter that holds JSON. */
  public static String spelling(String standard) {
    return standard
        .replace(FixtureTable.JSON_PARAMETER, "JSON_PARSE(?)")
        .replaceFirst("^numeric", "decimal")
        .replaceFirst("^character varying", "varchar")
        .replaceFirst("^time(stamp)?\\b(?!\\()", "$0(6)");
  }

  String name() {
    return name;
  }

  /** Connections whose default schema is this one. */
  public DataSource dataSource() {
    return as("assay");
  }

  /** The same for a user of the cluster's access rules. */
  DataSource as(String user) {
    String schema = name.matches("\\w+") ? "/" + name : "";
    // Otherwise a prepared statement goes in a header, which a fixture's INSERT can overflow.
    String url = TrinoCluster.url() + "/memory" + schema + "?explicitPrepare=false&" + FEW_TASKS;
    return new SimpleDataSource(() -> DriverManager.getConnection(url, user, null));
  }

  Validator validator() {
    return Validator.on(dataSource());
  }

  void execute(String... statements) {
    try (Connection connection = dataSource().getConnection()) {
      for (String sql : statements) {
        new JdbcStatements(connection).execute(sql);
      }
    } catch (SQLException failure) {
      throw new IllegalStateException(failure.getMessage(), failure);
    }
  }

  /** The first column of a query's rows, as text. */
  List<String> ask(String query) {
    try (Connection connection = dataSource().getConnection()) {
      return new JdbcStatements(connection).rows(query, row -> row.getString(1));
    } catch (SQLException failure) {
      throw new IllegalStateException(failure.getMessage(), failure);
    }
  }

  /** The memory connector of Trino 435 has no CASCADE. */
  @Override
  public void close() {
    String plain = name.replace("\"", "").toLowerCase(Locale.ROOT);
    execute(
        ask("SELECT FORMAT('DROP %s \"%s\".\"%s\"', REPLACE(table_type, 'BASE '), table_schema, table_name)"
                + " FROM information_schema.tables WHERE table_schema = '"
                + plain
                + "'")
            .toArray(String[]::new));
    execute("DROP SCHEMA IF EXISTS " + name);
  }
}
