package dev.assay.text;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/** Guesses from values whether they are personal, for samples, profiles and explanations. */
public final class PersonalValues {
  private static final Pattern PERSONAL_VALUE =
      Pattern.compile(
          String.join(
              "|",
              "\\S@\\S", // an e-mail address, also a broken one or one inside a sentence or URL
              "(?<![\\w+])\\+\\d[\\d ().-]{6,}\\d", // an international phone number
              "\\d{3}\\)?[ .-]\\d{2,4}[ .-]\\d{4}(?![\\w-])", // a phone, card or US tax number
              "\\b0\\d{2,4}[ /-]?\\d{3,4} ?\\d{3,4}\\b(?!-)", // a phone number with a trunk prefix
              "\\b\\d{1,3}(?:\\.\\d{1,3}){3}\\b", // IPv4
              "(?i:\\b[0-9a-f]{1,4}(?::[0-9a-f]{0,4}){3,7}\\b)", // IPv6, or a MAC address
              "\\b[A-Z]{2}\\d\\d(?: ?[A-Z0-9]){11,30}\\b", // an IBAN
              "(?i:\\d \\w[\\w ]{0,40} (?:st|street|rd|road|ave|avenue|lane|drive)\\b)"));

  /** Names of places and products match too, so most values must match. */
  private static final Pattern FULL_NAME =
      Pattern.compile("\\p{Lu}[\\p{L}'.-]*(?:,? \\p{Lu}[\\p{L}'.-]*){1,3}");

  private static final Pattern CARD_DIGITS = Pattern.compile("\\d{13,19}");

  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** Phone, account and identity numbers have at least eight digits. */
  private static final BigDecimal LONG_NUMBER = BigDecimal.TEN.pow(7);

  private PersonalValues() {}

  /** Whether the text holds an address of any kind, or a phone, card, tax or account number. */
  public static boolean isPersonal(String value) {
    return PERSONAL_VALUE.matcher(value).find() || isCard(value);
  }

  public static boolean areMostlyNames(List<String> values) {
    return 2 * values.stream().filter(FULL_NAME.asMatchPredicate()).count() > values.size();
  }

  /** Whether it is a UUID, a hash, or a counter with a prefix. */
  public static boolean isGenerated(String value) {
    return PersonalNames.isGeneratedKey(value) || UUID_TEXT.matcher(value).matches();
  }

  /** Whether it could be a phone, account or identity number. */
  public static boolean isLongWholeNumber(BigDecimal number) {
    return number.abs().compareTo(LONG_NUMBER) >= 0 && number.stripTrailingZeros().scale() <= 0;
  }

  /** The Luhn check. */
  public static boolean isCard(String value) {
    if (!CARD_DIGITS.matcher(value).matches()) {
      return false;
    }
    int sum = 0;
    for (int i = 0; i < value.length(); i++) {
      int digit = (value.charAt(value.length() - 1 - i) - '0') << (i % 2);
      sum += digit / 10 + digit % 10;
    }
    return sum % 10 == 0;
  }
}
