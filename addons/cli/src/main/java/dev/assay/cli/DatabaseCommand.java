package dev.assay.cli;

import dev.assay.Validator;
import dev.assay.dialect.Dialect;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** A command that connects to a database, with the options that say how. */
@SuppressWarnings("NullAway.Init") // picocli sets the parent.
abstract class DatabaseCommand implements Callable<Integer> {
  @ParentCommand Main main;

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

  @Option(
      names = "--visible-rows-only",
      description =
          "Accept that row-level security hides rows, and that an external table drops or alters some. This does not accept masked values.")
  private boolean visibleRowsOnly;

  @Mixin RedshiftOptions redshift;

  private @Nullable DataSource dataSource;

  Validator validator() {
    Validator validator = limited(Validator.on(dataSource()));
    return dialect().map(validator::withDialect).orElse(validator);
  }

  /** A validator of files with the options that apply to those. */
  Validator forFiles(Validator validator) {
    redshift.requireNone();
    return limited(validator);
  }

  /** A validator with the options that apply to any database. */
  Validator limited(Validator plain) {
    Validator validator =
        plain
            .withClock(main.clock)
            .withCancellation(main.cancellation)
            .withListener(main.terminal::progress);
    validator = timeout == null ? validator : validator.withTimeout(Duration.ofSeconds(timeout));
    return visibleRowsOnly ? validator.withVisibleRowsOnly() : validator;
  }

  /** The dialect that the options set up, or empty to use the one that recognises the database. */
  Optional<Dialect> dialect() {
    return redshift.dialect(address(), dataSource());
  }

  DataSource dataSource() {
    if (dataSource == null) {
      String address = address();
      Optional<String> password =
          asksPassword ? Optional.of(main.terminal.askPassword()) : main.variable("ASSAY_PASSWORD");
      Properties login =
          login(Optional.ofNullable(user).or(() -> main.variable("ASSAY_USER")), password);
      if (address.startsWith("jdbc:h2:") && !address.startsWith("jdbc:h2:mem:")) {
        // H2 would answer a misspelt path with a new, empty database.
        login.setProperty("IFEXISTS", "TRUE");
      }
      dataSource = DataSources.of(address, login, Optional.ofNullable(timeout));
    }
    return dataSource;
  }

  /** The checked database's password is never sent to another server. */
  DataSource historyDataSource(String address) {
    Properties login =
        login(main.variable("ASSAY_HISTORY_USER"), main.variable("ASSAY_HISTORY_PASSWORD"));
    return DataSources.of(address, login, Optional.ofNullable(timeout));
  }

  boolean hasAddress() {
    return url != null || main.variable("ASSAY_URL").isPresent();
  }

  private String address() {
    return Optional.ofNullable(url)
        .or(() -> main.variable("ASSAY_URL"))
        .orElseThrow(
            () -> new IllegalArgumentException("name the database with --url or ASSAY_URL"));
  }

  private Properties login(Optional<String> name, Optional<String> password) {
    Properties login = new Properties();
    name.ifPresent(given -> login.setProperty("user", given));
    password.ifPresent(secret -> login.setProperty("password", secret));
    password.ifPresent(main.terminal::addSecret);
    return login;
  }
}
