package dev.assay.cli;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Optional;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens a new connection each time. */
final class UrlDataSource implements DataSource {

  private static final int SECONDS_TO_CONNECT = 60;
  private static final int SECONDS_TO_CANCEL = 2;
  private static final int SECONDS_OF_GRACE = 10;

  /** The drivers count it in an int of milliseconds. */
  private static final int LONGEST_NETWORK_TIMEOUT = 2_000_000;

  private final String url;
  private final Properties properties;

  /** Takes the timeout in seconds, if there is one. */
  UrlDataSource(String url, Properties login, Optional<Integer> timeout) {
    JdbcUrl.check(url);
    if (JdbcUrl.holdsPassword(login.getProperty("user", ""))) {
      throw new IllegalArgumentException(
          "the user's name holds a password; give that in ASSAY_PASSWORD");
    }
    this.url = url;
    this.properties = login;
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
  }

  @Override
  public Connection getConnection() throws SQLException {
    return DriverManager.getConnection(url, properties);
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    return DriverManager.getConnection(url, user, password);
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return null;
  }

  @Override
  public void setLogWriter(PrintWriter writer) throws SQLException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public int getLoginTimeout() {
    return 0;
  }

  @Override
  public void setLoginTimeout(int seconds) throws SQLException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return false;
  }
}
