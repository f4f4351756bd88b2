package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The passwords and keys that this process was given, to be masked in what drivers and parsers say.
 */
final class Secrets {
  /** As in {@code //user:password@host}. A port or a cluster's region is no password. */
  static final Pattern BEFORE_HOST =
      Pattern.compile("//[^/:\\[?;]*:(?!(?:\\d+|[a-z]{2}(?:-[a-z]+)+-\\d)(?:[/?;,]|$))(.*)@");

  private static final String KEY =
      "(?i)(?:password|pwd|secret|token|accesskey|extraCredentials|extraHeaders)\\w*=";

  /** PostgreSQL ends a property at an ampersand, H2 at a semicolon and Redshift at either. */
  private static final List<Pattern> IN_URLS =
      List.of(
          BEFORE_HOST,
          Pattern.compile(KEY + "([^&]+)"),
          Pattern.compile(KEY + "([^;]+)"),
          Pattern.compile(KEY + "([^&;]+)"),
          // H2 names a setting that it does not know, which may be the rest of a password.
          Pattern.compile("(?s)jdbc:h2:.*?" + KEY + "[^;]*;([^;=]+)"));

  private static final Pattern OPTION = Pattern.compile("(?is)-p.*|--pass.*|--pwd.*");

  private static final List<String> AWS_VARIABLES =
      List.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN");

  /** A key from a profile or a role is known only to the SDK, but AWS can quote its id. */
  private static final Pattern AWS_KEY_ID = Pattern.compile("A[KS]IA[A-Z0-9]{16,}");

  /** The longest first, so that masking one never leaves a part of another. */
  private final Set<String> known =
      new ConcurrentSkipListSet<>(
          Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

  Secrets(List<String> arguments, Map<String, String> environment) {
    inputs(arguments, environment)
        .flatMap(text -> IN_URLS.stream().flatMap(pattern -> pattern.matcher(text).results()))
        .forEach(found -> add(found.group(1)));
    AWS_VARIABLES.forEach(name -> add(environment.getOrDefault(name, "")));
    add(environment.getOrDefault(WebhookOption.VARIABLE, "").strip());
    for (int i = 1; i < arguments.size(); i++) {
      if (isPasswordOption(arguments.get(i - 1))) {
        add(arguments.get(i));
      }
    }
  }

  /** The arguments, and the values of Assay's own variables. */
  static Stream<String> inputs(List<String> arguments, Map<String, String> environment) {
    Stream<String> names = environment.keySet().stream().filter(name -> name.startsWith("ASSAY_"));
    return Stream.concat(arguments.stream(), names.map(environment::get));
  }

  /** Whether another program would take a password with this option. */
  static boolean isPasswordOption(String argument) {
    return OPTION.matcher(argument).matches();
  }

  void add(String secret) {
    if (!secret.isEmpty()) {
      known.add(secret);
      known.add(URLDecoder.decode(secret.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
    }
  }

  String mask(String text) {
    String masked = text;
    for (String secret : known) {
      masked =
          Pattern.compile(secret, Pattern.LITERAL | Pattern.CASE_INSENSITIVE)
              .matcher(masked)
              .replaceAll("***");
    }
    return AWS_KEY_ID.matcher(masked).replaceAll("***");
  }
}
