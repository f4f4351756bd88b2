package dev.assay.profile.internal;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Guesses a column's purpose from its name. Words are split at punctuation, digits and camel case.
 */
public record ColumnName(List<String> words) {
  private static final Pattern BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");

  private static final Set<String> ID =
      words("id ids uuid guid key pk fk sk no nr num number ref reference hash");

  /** Words for a person, or for something that is a person's or a secret. */
  private static final Set<String> PERSONAL =
      words(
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
  private static final Set<String> PEOPLE =
      words(
          """
          name by user owner author assignee agent manager employee customer client patient contact
          driver member student person recipient sender buyer seller rep holder guest""");

  /** A column that ends in one of these holds a small set of codes. */
  private static final Set<String> CATEGORIES =
      words(
          """
          status state type kind category class flag level tier mode method channel unit priority
          severity stage phase plan grade segment platform direction outcome result action""");

  /** Words for a time that may be yet to come. */
  private static final Set<String> FUTURE =
      words(
          """
          due expires expiry expiration scheduled planned expected estimated eta until to end ends
          next deadline renewal effective valid""");

  public static ColumnName of(String name) {
    return new ColumnName(
        BREAK
            .splitAsStream(name)
            .filter(word -> !word.isEmpty())
            .map(word -> word.toLowerCase(Locale.ROOT))
            .toList());
  }

  public boolean isId() {
    return endsIn(ID);
  }

  public boolean isPersonal(boolean isText) {
    return hasAny(PERSONAL)
        || PERSONAL_PART.matcher(String.join("", words)).find()
        || (isText && endsIn(PEOPLE));
  }

  public boolean isCategory() {
    return endsIn(CATEGORIES)
        || (words.size() > 1
            && endsIn(Set.of("code", "cd"))
            && CATEGORIES.contains(words.get(words.size() - 2)));
  }

  public boolean mayBeInFuture() {
    return hasAny(FUTURE);
  }

  public boolean hasAny(Set<String> others) {
    return !Collections.disjoint(words, others);
  }

  /** Whether this name's last words are all those of another. */
  public boolean endsWith(ColumnName other) {
    int from = words.size() - other.words.size();
    return from >= 0 && words.subList(from, words.size()).equals(other.words);
  }

  private boolean endsIn(Set<String> others) {
    return !words.isEmpty() && others.contains(words.get(words.size() - 1));
  }

  private static Set<String> words(String text) {
    return Set.of(text.split("\\s+"));
  }
}
