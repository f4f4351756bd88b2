package dev.assay.cli;

import dev.assay.util.Arguments;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses a URL in which a driver would take the password for a name, and send it to a log or to
 * DNS.
 */
final class JdbcUrl {
  private static final Pattern SUPPORTED = Pattern.compile("jdbc:(postgresql|redshift|trino|h2):");
  private static final Pattern PASSWORD_KEY =
      Pattern.compile(
          "(?i)(?<![.a-z])\\w*?(?:pa?s+w(?:or)?d:|(?:pa?s+w|pwd|secret|token)\\w*(?:\\s*=|%3D))");

  private JdbcUrl() {}

  static void check(String url) {
    Matcher driver = SUPPORTED.matcher(url);
    Arguments.check(
        driver.lookingAt(),
        "a URL starts with jdbc:postgresql:, jdbc:redshift:, jdbc:trino:, jdbc:duckdb: or jdbc:h2:");
    boolean isH2 = driver.group(1).equals("h2");
    boolean isRedshift = driver.group(1).equals("redshift");
    String[] parts = url.split(isH2 ? ";" : isRedshift ? "[?;]" : "\\?", 2);
    Arguments.check(
        !Secrets.BEFORE_HOST.matcher(url).find() && (isH2 || !parts[0].contains("@")),
        "a JDBC URL has no user:password@ before its host; use --user and ASSAY_PASSWORD");
    String form =
        "the URL's properties are mistyped; write them as "
            + (isH2 ? ";name=value;name=value" : "?name=value&name=value")
            + ", and give a password in ASSAY_PASSWORD";
    Arguments.check(!parts[0].matches("(?s).*[?&;].*=.*") && !holdsPassword(parts[0]), form);
    for (String property :
        parts.length == 1
            ? new String[0]
            : parts[1].split(isH2 ? ";" : isRedshift ? "[&;]" : "&", -1)) {
      if (driver.group(1).equals("trino") && property.startsWith("extraCredentials=")) {
        // Its value is a list such as user:ann;password:x, which Trino hands to a connector.
        continue;
      }
      Matcher key = PASSWORD_KEY.matcher(property);
      Arguments.check(!key.find() || (key.start() == 0 && key.group().matches("\\w+=")), form);
    }
  }

  static boolean holdsPassword(String text) {
    return PASSWORD_KEY.matcher(text).find();
  }
}
