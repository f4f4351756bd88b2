package dev.assay.studio.internal.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.AssayException;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.addon.SimpleDataSource;
import dev.assay.contracts.Contract;
import dev.assay.pipeline.history.History;
import dev.assay.sql.TableName;
import dev.assay.studio.internal.http.Job;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import javax.sql.DataSource;

/** A generated shop in a DuckDB in memory, whose last two days have faults to find. */
public final class Demo implements Tables {
  private static final String CONTRACT = "shop.orders.odcs.yaml";
  private static final int RECORDED_DAYS = 6;

  private final String url =
      "jdbc:duckdb::memory:" + UUID.randomUUID().toString().replaceAll("^|-", "d");
  private final DataSource dataSource =
      new SimpleDataSource(() -> DriverManager.getConnection(url));
  private final DatabaseTables tables = new DatabaseTables(Validator.on(dataSource));
  private final History history = History.on(dataSource).inSchema("quality");

  /** The database lasts as long as one connection to it. */
  private final Connection keeper;

  public Demo() {
    try {
      this.keeper = dataSource.getConnection();
      execute(resource("shop.sql"));
      history.createTables();
      List<Suite> suites = Contract.parse(resource(CONTRACT)).suites();
      for (int daysAgo = RECORDED_DAYS - 1; daysAgo >= 0; daysAgo--) {
        execute("INSERT INTO shop.orders FROM generated_orders(%d)".formatted(daysAgo));
        Clock then = Clock.offset(Clock.systemUTC(), Duration.ofDays(-daysAgo));
        history.validate(tables.validator().withSamples(0).withClock(then), suites, 1);
      }
    } catch (SQLException failure) {
      throw new AssayException("cannot create the demo's database", failure);
    }
  }

  public History history() {
    return history;
  }

  /** Puts the demo's contract into a new folder in this one, and gives that. */
  public Path writeContracts(Path parent) {
    try {
      Path folder = Files.createDirectory(parent.resolve("demo"));
      Files.writeString(folder.resolve(CONTRACT), resource(CONTRACT));
      return folder;
    } catch (IOException failure) {
      throw new AssayException("cannot write the demo's contracts", failure);
    }
  }

  @Override
  public String kind() {
    return "demo";
  }

  @Override
  public List<TableName> list(Job job) {
    return tables.list(job).stream()
        .filter(table -> table.schema().equals(Optional.of("shop")))
        .toList();
  }

  @Override
  public <T> T read(List<Suite> suites, Job job, Function<Reading, T> work) {
    return tables.read(suites, job, work);
  }

  @Override
  public ValidationReport validate(List<Suite> suites, Optional<History> recording, Job job) {
    return tables.validate(suites, recording, job);
  }

  @Override
  public void close() {
    try {
      keeper.close();
    } catch (SQLException failure) {
      throw new AssayException("cannot close the demo's database", failure);
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = keeper.createStatement()) {
      statement.execute(sql);
    }
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Demo.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
