package dev.assay.internal.checks;

import static java.util.stream.Collectors.joining;

import dev.assay.util.Arguments;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a {@code DateTimeFormatter} pattern into a regular expression that knows the calendar. */
public final class DateForm {
  private static final int LONGEST_PATTERN = 100;
  private static final int MOST_LEVELS = 20;
  private static final Pattern TOKEN = Pattern.compile("(?s)([A-Za-z])\\1*|'((?:[^']|'')*)'|.");
  private static final String DATE_LETTERS = "yuMd";
  private static final List<String> MONTHS =
      List.of(
          "January February March April May June July August September October November December"
              .split(" "));
  private static final String YEAR = "[1-9]\\d\\d\\d|0[1-9]\\d\\d|00[1-9]\\d|000[1-9]";
  private static final String FOURTH = "(?:0[48]|[2468][048]|[13579][26])";
  private static final String OFFSET = "[+-](?:(?:0\\d|1[0-7]):[0-5]\\d|18:00)";

  /** Days that exist in each of some months. */
  private record Days(boolean leapYearsOnly, List<Integer> months, String oneDigit, String rest) {}

  private static final List<Days> CALENDAR =
      List.of(
          new Days(false, List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12), "[1-9]", "1\\d|2[0-8]"),
          new Days(false, List.of(1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12), "", "29|30"),
          new Days(false, List.of(1, 3, 5, 7, 8, 10, 12), "", "31"),
          new Days(true, List.of(2), "", "29"));

  private final String pattern;
  private final boolean takesTime;

  private DateForm(String pattern, boolean takesTime) {
    this.pattern = pattern;
    this.takesTime = takesTime;
  }

  /** The texts that the pattern reads as a real date, or date and time. */
  public static String of(String pattern, boolean takesTime) {
    Arguments.check(
        Arguments.name(pattern, "pattern").length() <= LONGEST_PATTERN,
        "a date pattern has at most 100 characters");
    DateForm form = new DateForm(pattern, takesTime);
    return CALENDAR.stream().map(form::write).distinct().collect(joining("|"));
  }

  private String write(Days days) {
    StringBuilder form = new StringBuilder();
    Set<String> seen = new HashSet<>();
    int open = 0;
    for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
      String text = token.group();
      String letter = token.group(1);
      if (letter != null) {
        require(seen.add(letter.replace('u', 'y')), "has " + letter + " twice");
        form.append("(?:").append(field(text, days)).append(')');
        require(
            takesTime || DATE_LETTERS.contains(letter),
            "has "
                + text
                + ", a part of a time; months are MM, and parsesAsTimestamp() takes times");
      } else if (token.group(2) != null) {
        form.append(Pattern.quote(text.equals("''") ? "'" : token.group(2).replace("''", "'")));
      } else if (text.equals("[") || text.equals("]")) {
        open += text.equals("[") ? 1 : -1;
        require(open >= 0, "closes a bracket that is not open");
        require(open <= MOST_LEVELS, "nests more than 20 optional parts");
        form.append(text.equals("[") ? "(?:" : ")?");
      } else {
        require(!text.equals("'"), "has a quote that is not closed");
        form.append(Pattern.quote(text));
      }
    }
    require(!seen.isEmpty(), "has no field such as yyyy, MM or dd");
    require(
        !seen.contains("H") || !(seen.contains("h") || seen.contains("a")),
        "mixes the 24-hour H with h or a; use HH alone, or hh with a");
    return form + ")?".repeat(open);
  }

  private String field(String letters, Days days) {
    String zero = letters.length() == 1 ? "0?" : "0";
    return switch (letters) {
      case "yyyy", "uuuu" -> days.leapYearsOnly() ? "\\d\\d" + FOURTH + "|" + FOURTH + "00" : YEAR;
      case "yy", "uu" -> days.leapYearsOnly() ? "00|" + FOURTH : "\\d\\d";
      case "M", "MM", "MMM", "MMMM" ->
          days.months().stream().map(month -> month(month, letters, zero)).collect(joining("|"));
      case "d", "dd" ->
          days.oneDigit().isEmpty() ? days.rest() : zero + days.oneDigit() + "|" + days.rest();
      case "H", "HH" -> zero + "\\d|1\\d|2[0-3]";
      case "h", "hh" -> zero + "[1-9]|1[0-2]";
      case "m", "mm", "s", "ss" -> zero + "\\d|[1-5]\\d";
      case "a" -> "AM|PM";
      case "XXX" -> "Z|" + OFFSET;
      case "XX" -> "Z|" + OFFSET.replace("):", ")").replace("18:", "18");
      case "xxx" -> OFFSET;
      case "xx", "Z" -> OFFSET.replace("):", ")").replace("18:", "18");
      default -> {
        require(
            letters.matches("S{1,9}"),
            "has "
                + letters
                + "; use yyyy, yy, M to MMMM, d, dd, H, HH, h, hh, a, mm, ss, S, XX, XXX, xx, xxx or"
                + " Z, and put other letters in single quotes");
        yield "\\d{" + letters.length() + "}";
      }
    };
  }

  private static String month(int month, String letters, String zero) {
    return switch (letters) {
      case "MMMM" -> MONTHS.get(month - 1);
      case "MMM" -> MONTHS.get(month - 1).substring(0, 3);
      default -> (month < 10 ? zero : "") + month;
    };
  }

  private void require(boolean holds, String fault) {
    Arguments.check(holds, "pattern " + pattern + " " + fault);
  }
}
