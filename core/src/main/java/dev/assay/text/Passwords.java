package dev.assay.text;

import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps a mistyped URL's password out of messages, where a driver or server repeats a part of it.
 */
public final class Passwords {
  /**
   * A password's key, or any property of a URL, since the key can be misspelt too. A server can cut
   * a name anywhere, and a password can hold any character, so all the rest goes.
   */
  private static final Pattern AFTER_KEY =
      Pattern.compile("(?is)((?:pa?s+w|pwd|secret|token)\\w*(?:\\s*=|%3D|:(?=\\S))|[?&;]\\w+=).+");

  /** As in {@code user:password@host}. */
  private static final Pattern BEFORE_HOST =
      Pattern.compile("(?s)((?://|^|[\\s\"])(?!jdbc:\\S*//)[^\\s:/\"]+:)(?!\\d+[/,\\s])\\S+@");

  private static final Pattern IN_URL = Pattern.compile("(?s)(jdbc:[^\\s?&;]*[?&;])(?!\\w+=).+");

  /** The SQLSTATEs of a database or a login that does not exist, with H2's own. */
  private static final String UNKNOWN_NAME = "3D000|28...|90013|9014[69]";

  private static final Pattern ODD_NAME =
      Pattern.compile(
          "(?s)^((?:[^\"]*+\"[\\p{L}\\p{N}_@.$/-]*+\")*+[^\"]*+\"[\\p{L}\\p{N}_@.$/-]*+(?:\\W\\w+=(?=\\*))?).+");

  /** Causes can form a loop. */
  private static final int MOST_CAUSES = 100;

  private Passwords() {}

  /**
   * The failure's message. A database or user that is refused may have the password in its name.
   */
  public static String masked(SQLException failure) {
    String message = masked(String.valueOf(failure.getMessage()));
    return String.valueOf(failure.getSQLState()).matches(UNKNOWN_NAME)
        ? ODD_NAME.matcher(message).replaceFirst("$1" + Text.MASK)
        : message;
  }

  public static String masked(String message) {
    String keyless = AFTER_KEY.matcher(message).replaceFirst("$1" + Text.MASK);
    return IN_URL
        .matcher(BEFORE_HOST.matcher(keyless).replaceAll("$1" + Text.MASK + "@"))
        .replaceFirst("$1" + Text.MASK);
  }

  /** Whether a stack trace of the failure could show a password. */
  public static boolean mayBeIn(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MOST_CAUSES)
        .anyMatch(
            each -> {
              String message = String.valueOf(each.getMessage());
              return !message.equals(
                  each instanceof SQLException ofDriver ? masked(ofDriver) : masked(message));
            });
  }
}
