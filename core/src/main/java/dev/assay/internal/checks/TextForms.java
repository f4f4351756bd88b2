package dev.assay.internal.checks;

import dev.assay.regex.Regex;
import dev.assay.util.Arguments;

/**
 * Patterns for the forms of text. A pattern cannot fail on a value as a cast can, and none of these
 * repeats a group, which would overflow the stack of Java's engine on a long value.
 */
public final class TextForms {
  /** Unicode's White_Space, as the inside of a character class. */
  static final String SPACE =
      "\\s\\x85\\xA0\\u1680\\u2000-\\u200A\\u2028\\u2029\\u202F\\u205F\\u3000";

  public static final Regex SPACE_AT_AN_END =
      Regex.parse("^[" + SPACE + "]|[" + SPACE + "]$", false);
  public static final String BOOLEAN = "(?i)true|false|yes|no|[tfyn10]";
  public static final String BIGINT =
      "[+-]?0*(?:" + upTo(Long.toString(Long.MAX_VALUE)) + ")|-0*9223372036854775808";

  static final String EMAIL = "[^@\\s]+@[^@\\s.]+\\.[^@\\s]*[^@\\s.]";
  static final String UUID = "(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
  static final String URL =
      "[A-Za-z][A-Za-z0-9+.-]*://(?:[^\\s/?#@]*@)?"
          + "(?:[^\\s/?#@:\\[\\]<>\"\\\\]+|\\[[0-9A-Fa-f:.]+])(?::\\d{1,5})?(?:[/?#]\\S*)?";
  private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  static final String IPV4 = OCTET + "(?:\\." + OCTET + "){3}";
  static final String E164_PHONE = "\\+[1-9]\\d{1,14}";

  private static final int MOST_DIGITS = 1_000;

  /**
   * Read once and on first use, since that takes a pass over all of Unicode. Java's engine tries a
   * class's hundreds of ranges one by one, so ASCII is kept away from them.
   */
  public static final class Letters {
    public static final Regex CAPITAL =
        Regex.parse("[A-Z]|[^\\x00-\\x7F](?<=[\\p{Lu}\\p{Lt}])", false);
    public static final Regex SMALL =
        Regex.parse("[a-z]|[^\\x00-\\x7F](?<=[\\p{Ll}\\p{Lt}])", false);

    private Letters() {}
  }

  private TextForms() {}

  /** The numbers that a decimal type holds without rounding. */
  public static String decimal(int precision, int scale) {
    Arguments.check(
        precision >= 1 && precision <= MOST_DIGITS && scale >= 0 && scale <= precision,
        "the precision is from 1 to 1,000, and the scale from 0 to the precision");
    String whole = precision == scale ? "0+" : "0*\\d{1," + (precision - scale) + "}";
    String fraction = scale == 0 ? "0+" : "\\d{1," + scale + "}0*";
    return "[+-]?(?:" + whole + "(?:\\.(?:" + fraction + ")?)?|\\." + fraction + ")";
  }

  /** The limit, anything shorter, and anything as long whose first different digit is smaller. */
  private static String upTo(String limit) {
    StringBuilder forms = new StringBuilder("\\d{1," + (limit.length() - 1) + "}|" + limit);
    for (int i = 0; i < limit.length(); i++) {
      if (limit.charAt(i) > '0') {
        forms.append('|').append(limit, 0, i).append("[0-").append((char) (limit.charAt(i) - 1));
        forms.append("]\\d{").append(limit.length() - 1 - i).append('}');
      }
    }
    return forms.toString();
  }
}
