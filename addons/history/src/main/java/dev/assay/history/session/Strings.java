package dev.assay.history.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Collection;
import java.util.Locale;
import java.util.UUID;

/** Text for messages and for columns of limited width. */
public final class Strings {
  private Strings() {}

  public static String number(BigDecimal number) {
    BigDecimal shown = number.round(MathContext.DECIMAL64).stripTrailingZeros();
    return String.format(Locale.ROOT, "%,." + Math.max(0, shown.scale()) + "f", shown);
  }

  /** Each name in double quotes. */
  public static String quoted(Collection<String> names) {
    return names.stream().map(name -> '"' + name + '"').collect(joining(", "));
  }

  /** The longest start of the text that fits so many bytes of UTF-8, without NUL characters. */
  public static String truncate(String text, int bytes) {
    // The round trip turns half a surrogate pair, at which an encoder stops, into a question mark.
    String storable = new String(text.replace('\0', ' ').getBytes(UTF_8), UTF_8);
    CharBuffer characters = CharBuffer.wrap(storable);
    UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(bytes), true);
    return storable.substring(0, characters.position());
  }

  /** Thirty-six characters that stand for a text without showing it. */
  public static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
  }
}
