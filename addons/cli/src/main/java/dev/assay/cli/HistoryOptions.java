package dev.assay.cli;

import dev.assay.dialect.Dialect;
import dev.assay.pipeline.history.History;
import dev.assay.text.Names;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where runs are recorded. */
final class HistoryOptions {
  @Option(
      names = "--history-url",
      paramLabel = "JDBC_URL",
      description = {
        "Keep the history in another database. Or ASSAY_HISTORY_URL.",
        "Logs in with ASSAY_HISTORY_USER and ASSAY_HISTORY_PASSWORD."
      })
  private @Nullable String url;

  @Option(names = "--history-schema", paramLabel = "NAME", description = "The history's schema.")
  private @Nullable String schema;

  boolean isGiven() {
    return url != null || schema != null;
  }

  /**
   * Whether it is in another database than the checked tables, where it cannot list their bad rows.
   */
  boolean isElsewhere(DatabaseCommand command) {
    return address(command).isPresent();
  }

  /** For a command that reads only the history, whose database then takes the Redshift options. */
  History open(DatabaseCommand command) {
    Optional<String> address = address(command);
    DataSource database = address.map(command::historyDataSource).orElseGet(command::dataSource);
    return open(
        database,
        address.isPresent()
            ? command.redshift.dialect(address.get(), database)
            : command.dialect());
  }

  /** For a command that checks a database, whose Redshift options say nothing of another one. */
  History openForRecording(DatabaseCommand command) {
    return address(command)
        .map(other -> open(command.historyDataSource(other), Optional.empty()))
        .orElseGet(() -> open(command));
  }

  private History open(DataSource database, Optional<Dialect> dialect) {
    History history = History.on(database);
    history = dialect.map(history::withDialect).orElse(history);
    return schema == null ? history : history.inSchema(schema);
  }

  private Optional<String> address(DatabaseCommand command) {
    return Optional.ofNullable(url).or(() -> command.main.variable("ASSAY_HISTORY_URL"));
  }

  static void requireRecorded(String table, List<String> recorded) {
    if (!recorded.contains(table)) {
      throw new IllegalArgumentException(Names.miss("recorded table", table, recorded.stream()));
    }
  }
}
