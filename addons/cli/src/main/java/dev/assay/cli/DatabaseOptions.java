package dev.assay.cli;

import dev.assay.Validator;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to reach the database. */
final class DatabaseOptions {
  @Option(names = "--url", paramLabel = "JDBC_URL", description = "The database. Or ASSAY_URL.")
  private @Nullable String url;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Or ASSAY_USER. The password comes from ASSAY_PASSWORD.")
  private @Nullable String user;

  @Option(names = "--ask-password", description = "Ask for the password on the terminal.")
  private boolean asksPassword;

  @Option(names = "--timeout", paramLabel = "SECONDS", description = "The limit for each table.")
  private @Nullable Integer timeout;

  @Option(names = "--visible-rows-only", description = "Accept that row-level security hides rows.")
  private boolean visibleRowsOnly;

  private @Nullable DataSource dataSource;

  Validator validator(Main main) {
    Validator validator =
        Validator.on(dataSource(main.terminal))
            .withCancellation(main.cancellation)
            .withListener(main.terminal::progress);
    validator = timeout == null ? validator : validator.withTimeout(Duration.ofSeconds(timeout));
    return visibleRowsOnly ? validator.withVisibleRowsOnly() : validator;
  }

  Optional<Integer> timeout() {
    return Optional.ofNullable(timeout);
  }

  DataSource dataSource(Terminal terminal) {
    if (dataSource == null) {
      String address =
          Optional.ofNullable(url)
              .or(() -> variable("ASSAY_URL"))
              .orElseThrow(
                  () -> new IllegalArgumentException("name the database with --url or ASSAY_URL"));
      Properties login =
          login(
              Optional.ofNullable(user).or(() -> variable("ASSAY_USER")),
              asksPassword ? Optional.of(terminal.askPassword()) : variable("ASSAY_PASSWORD"),
              terminal);
      if (address.startsWith("jdbc:h2:") && !address.startsWith("jdbc:h2:mem:")) {
        // H2 would answer a misspelt path with a new, empty database.
        login.setProperty("IFEXISTS", "TRUE");
      }
      dataSource = DataSources.of(address, login, timeout());
    }
    return dataSource;
  }

  static Properties login(Optional<String> user, Optional<String> password, Terminal terminal) {
    Properties login = new Properties();
    user.ifPresent(name -> login.setProperty("user", name));
    password.ifPresent(secret -> login.setProperty("password", secret));
    password.ifPresent(terminal::addSecret);
    return login;
  }

  static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }
}
