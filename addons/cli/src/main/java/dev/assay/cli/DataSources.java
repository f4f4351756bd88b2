package dev.assay.cli;

import dev.assay.addon.SimpleDataSource;
import dev.assay.util.Arguments;
import java.io.File;
import java.sql.DriverManager;
import java.util.Optional;
import java.util.Properties;
import javax.sql.DataSource;

/** Makes a data source of a JDBC URL, with timeouts. It opens a new connection each time. */
final class DataSources {

  private static final int SECONDS_TO_CONNECT = 60;
  private static final int SECONDS_TO_CANCEL = 2;
  private static final int SECONDS_OF_GRACE = 10;

  /** The drivers count it in an int of milliseconds. */
  private static final int LONGEST_NETWORK_TIMEOUT = 2_000_000;

  private static final String DUCKDB = "jdbc:duckdb:";

  private DataSources() {}

  /** Takes the timeout in seconds, if there is one. */
  static DataSource of(String url, Properties login, Optional<Integer> timeout) {
    if (url.startsWith(DUCKDB)) {
      return duckDb(url);
    }
    JdbcUrl.check(url);
    if (JdbcUrl.holdsPassword(login.getProperty("user", ""))) {
      throw new IllegalArgumentException(
          "the user's name holds a password; give that in ASSAY_PASSWORD");
    }

    if (url.startsWith("jdbc:trino:")) {
      // Its driver polls over HTTP with timeouts of its own, and refuses the others' settings.
      return new SimpleDataSource(() -> DriverManager.getConnection(url, login));
    }
    if (!url.startsWith("jdbc:h2:")) {
      // A server that stops answering must not hang a scheduled job. The URL's own settings win.
      int toConnect = Math.min(timeout.orElse(SECONDS_TO_CONNECT), SECONDS_TO_CONNECT);
      login.setProperty("loginTimeout", Integer.toString(toConnect + SECONDS_TO_CANCEL));
      login.setProperty("cancelSignalTimeout", Integer.toString(SECONDS_TO_CANCEL));
      login.setProperty("tcpKeepAlive", "true");
    }
    if (timeout.isPresent() && timeout.get() < LONGEST_NETWORK_TIMEOUT) {
      int seconds = timeout.get() + SECONDS_OF_GRACE;
      if (!url.startsWith("jdbc:h2:")) {
        login.setProperty("socketTimeout", Integer.toString(seconds));
      } else if (url.matches("(?i)jdbc:h2:(tcp|ssl):(?!.*NETWORK_TIMEOUT).*")) {
        login.setProperty("NETWORK_TIMEOUT", Integer.toString(seconds * 1_000));
      }
    }
    return new SimpleDataSource(
        () ->
            url.startsWith("jdbc:redshift:iam:")
                ? IamSignIn.connect(url, login)
                : DriverManager.getConnection(url, login));
  }

  /** DuckDB has no login, and would answer a misspelt path with a new, empty database. */
  private static DataSource duckDb(String url) {
    Arguments.check(
        new File(url.substring(DUCKDB.length())).isFile(),
        "the URL names no DuckDB file that exists");
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    return new SimpleDataSource(() -> DriverManager.getConnection(url, settings));
  }
}
