package dev.assay.text;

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

  /** Causes can form a loop. */
  private static final int MOST_CAUSES = 100;

  private Passwords() {}

  public static String masked(String message) {
    String keyless = AFTER_KEY.matcher(message).replaceFirst("$1" + Text.MASK);
    return BEFORE_HOST.matcher(keyless).replaceAll("$1" + Text.MASK + "@");
  }

  /** Whether a stack trace of the failure could show a password. */
  public static boolean mayBeIn(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MOST_CAUSES)
        .map(each -> String.valueOf(each.getMessage()))
        .anyMatch(message -> !masked(message).equals(message));
  }
}
