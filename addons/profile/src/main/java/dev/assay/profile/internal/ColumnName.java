package dev.assay.profile.internal;

import dev.assay.text.PersonalNames;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Guesses a column's purpose from its name. Words are split at punctuation, digits and camel case.
 */
public record ColumnName(List<String> words) {
  private static final Set<String> ID =
      words("id ids uuid guid key pk fk sk no nr num number ref reference hash");

  /** A column that ends in one of these holds a heading, whose capitals do not make it a name. */
  private static final Set<String> HEADINGS = words("title heading headline label caption");

  /** Words for digits that are no quantity. */
  private static final Set<String> DIGIT_CODES =
      words("code zip zipcode postcode sku ean upc isbn gtin barcode");

  /** Words for a time that may be yet to come. */
  private static final Set<String> FUTURE =
      words(
          """
          due expires expiry expiration scheduled planned expected estimated eta until to end ends
          next deadline renewal effective valid required promised""");

  public static ColumnName of(String name) {
    return new ColumnName(PersonalNames.words(name));
  }

  public boolean isId() {
    return endsIn(ID);
  }

  public boolean isPersonal(boolean isText) {
    return PersonalNames.isPersonal(words, isText);
  }

  /** Whether it is named like a surrogate key, as "address_id" is and "tax_id" is not. */
  public boolean isSurrogateKey() {
    return PersonalNames.isSurrogateKey(words);
  }

  /** Whether it holds a title, or the name of a thing: "product_name", or "name" in "products". */
  public boolean namesAThing(ColumnName table) {
    if (endsIn(HEADINGS)) {
      return !hasAny(PersonalNames.PERSONAL);
    } else if (words.size() > 1) {
      ColumnName subject = new ColumnName(words.subList(0, words.size() - 1));
      return endsIn(Set.of("name"))
          && subject.endsIn(PersonalNames.THINGS)
          && (!subject.isPersonal(true) || table.isTableOf(subject));
    }
    return words.equals(List.of("name"))
        ? table.singulars().anyMatch(one -> one.endsIn(PersonalNames.THINGS))
        : endsIn(PersonalNames.THINGS) && table.isTableOf(this);
  }

  /** Whether it holds pictures or notes in a table of people. */
  public boolean portraysAPerson(ColumnName table) {
    return hasAny(PersonalNames.PORTRAYALS)
        && table
            .singulars()
            .anyMatch(
                one -> one.endsIn(PersonalNames.PEOPLE) || one.endsIn(Set.of("staff", "people")));
  }

  public boolean isDigitCode() {
    return isId() || hasAny(DIGIT_CODES);
  }

  public boolean isFlag() {
    return hasAny(Set.of("is", "has", "flag", "active", "enabled", "disabled", "deleted"));
  }

  public boolean isYear() {
    return endsIn(Set.of("year", "yr"));
  }

  /** What one row might be called, if this is a table's name: "cities" and "city" give "city". */
  public Stream<ColumnName> singulars() {
    String name = String.join("_", words);
    return Stream.of(
            name.replaceFirst("ies$", "y"),
            name.replaceFirst("es$", ""),
            name.replaceFirst("s$", ""),
            name)
        .distinct()
        .map(ColumnName::of);
  }

  /** Whether a table of this name has a row for each such thing, as "dim_cities" has for "city". */
  public boolean isTableOf(ColumnName thing) {
    return singulars().anyMatch(one -> one.endsWith(thing));
  }

  public boolean isCategory() {
    return endsIn(PersonalNames.CATEGORIES)
        || (words.size() > 1
            && endsIn(Set.of("code", "cd"))
            && PersonalNames.CATEGORIES.contains(words.get(words.size() - 2)));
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
