package dev.assay.text;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Guesses from a column's name and comment whether it is personal, for samples and profiles. */
public final class PersonalNames {
  private static final Pattern BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");

  /** Words for a person, or for something that is a person's or a secret. */
  public static final Set<String> PERSONAL =
      setOf(
          """
          mail phone tel telephone mobile cell fax msisdn address addr street city zip zipcode
          postcode postal lat latitude lon lng longitude ip ssn sin nino tin passport licence
          license plate dob birth born birthday age gender sex race ethnicity religion nationality
          marital diagnosis disability health medical blood salary wage income iban bic card pan cvv
          pin password passwd pwd secret token credential login nickname initials""");

  private static final Pattern PERSONAL_PART =
      Pattern.compile(
          "email|phone|address|birth|password|passport|surname|salary|apikey|nationalid|taxid"
              + "|socialsecurity|account(?:no|num)"
              + "|(?:first|last|full|given|family|middle|user|display|maiden)name");

  /** A text column that ends in one of these holds a person's name. */
  public static final Set<String> PEOPLE =
      setOf(
          """
          name by user owner author assignee agent manager employee customer client patient contact
          driver member student person recipient sender buyer seller rep holder guest""");

  /** The name of one of these is nobody's name. */
  public static final Set<String> THINGS =
      setOf(
          """
      album app article book brand campaign category channel city color colour company country course
      currency department event feature film genre item language model movie plan product project province region role service shop song state status store tag team track type warehouse zone""");

  /** Words for a picture or a text that may describe a person. */
  public static final Set<String> PORTRAYALS =
      setOf("photo picture portrait avatar bio biography note notes remarks");

  /** A column that ends in one of these holds a small set of codes. */
  public static final Set<String> CATEGORIES =
      setOf(
          """
          status state type kind category class flag level tier mode method channel unit priority
          severity stage phase plan grade segment platform direction outcome result action""");

  /** A column that ends in one of these may hold a number that the database gave out. */
  private static final Set<String> SURROGATE = setOf("id uuid guid key pk fk sk");

  /** An id with one of these in its name was given out by an authority. */
  private static final Pattern IDENTITY =
      Pattern.compile("national|tax|social|ssn|nino|passport|medical");

  /** A key with one of these in its name opens a door. */
  private static final Pattern SECRET =
      Pattern.compile("api|secret|token|password|credential|licen[cs]e");

  /** A hash, or a counter with a prefix. */
  private static final Pattern GENERATED_KEY =
      Pattern.compile("\\p{XDigit}{32,64}|[A-Za-z]{1,8}[-_]?\\d+");

  /** As in "PII" and "personal data", but not in "non-PII" or "not sensitive". */
  private static final Pattern SAYS_PERSONAL =
      Pattern.compile(
          "(?i)(?<!\\bno |\\bnot |\\bnon[ -])\\b(?:pii|phi|personal (?:data|information)|(?<!case[ -])sensitive|confidential)\\b");

  private PersonalNames() {}

  /** A name in lower case, split at punctuation, digits and camel case. */
  public static List<String> words(String name) {
    return BREAK
        .splitAsStream(name)
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  public static boolean isPersonal(List<String> words, boolean isText) {
    return !Collections.disjoint(words, PERSONAL)
        || PERSONAL_PART.matcher(String.join("", words)).find()
        || (isText && endsIn(words, PEOPLE));
  }

  /** Whether it is named like a surrogate key, as "address_id" is and "tax_id" is not. */
  public static boolean isSurrogateKey(List<String> words) {
    String name = String.join("", words);
    return endsIn(words, SURROGATE)
        && !IDENTITY.matcher(name).find()
        && (endsIn(words, Set.of("id")) || !SECRET.matcher(name).find());
  }

  public static boolean isGeneratedKey(String value) {
    return GENERATED_KEY.matcher(value).matches();
  }

  public static boolean saysPersonal(String comment) {
    return SAYS_PERSONAL.matcher(comment).find();
  }

  public static boolean endsIn(List<String> words, Set<String> others) {
    return !words.isEmpty() && others.contains(words.get(words.size() - 1));
  }

  private static Set<String> setOf(String text) {
    return Set.of(text.split("\\s+", -1));
  }
}
