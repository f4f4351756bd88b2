package dev.assay.report.internal;

import dev.assay.text.Text;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Escapes the characters that could control a terminal, reverse a line or make XML invalid. */
public final class Escaping {
  private static final Pattern NOT_XML = Pattern.compile("[\\p{Cs}\\uFFFE\\uFFFF]");
  private static final Pattern BETWEEN_BREAKS = Pattern.compile("[^\\r\\n\\t]+|\\r(?!\\n)");

  private Escaping() {}

  public static String line(String text) {
    return NOT_XML
        .matcher(Text.printable(text))
        .replaceAll(found -> "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
  }

  /** As {@link #line}, but keeps line breaks and tabs. */
  public static String block(String text) {
    return BETWEEN_BREAKS
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(line(found.group())));
  }
}
