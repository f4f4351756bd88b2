package dev.assay.explain.internal;

import dev.assay.catalog.TableDefinition;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.text.PersonalNames;
import dev.assay.text.PersonalValues;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Guesses whose values a cause must not show, by the rules of a profile. In doubt, it masks. */
final class PersonalColumns {
  /** A phone or account number that is stored as text. */
  private static final Pattern LONG_DIGITS = Pattern.compile("\\s*\\+?\\d{8,}\\s*");

  private PersonalColumns() {}

  static boolean isDeclaredPersonal(Field field, TableDefinition definition) {
    List<String> words = PersonalNames.words(field.name());
    boolean isText = field.family().isTextual();
    return PersonalNames.isPersonal(words, isText)
        || (isText && !Collections.disjoint(words, PersonalNames.PORTRAYALS))
        || PersonalNames.saysPersonal(definition.columnComments().getOrDefault(field.name(), ""));
  }

  /** One personal value masks its whole column, since the others may be such in a rarer form. */
  static boolean holdsPersonalText(Field field, List<Object> values) {
    if (field.family() != TypeFamily.TEXT) {
      return false;
    }
    List<String> words = PersonalNames.words(field.name());
    List<String> texts =
        values.stream()
            .map(Object::toString)
            .filter(text -> !PersonalValues.isGenerated(text))
            .toList();
    boolean namesThings =
        PersonalNames.endsIn(words, PersonalNames.CATEGORIES)
            || PersonalNames.endsIn(words, PersonalNames.THINGS);
    boolean holdsLogins =
        PersonalNames.isSurrogateKey(words)
            && !Collections.disjoint(words, PersonalNames.PEOPLE)
            && texts.stream().anyMatch(text -> text.codePoints().anyMatch(Character::isLetter));
    return holdsLogins
        || texts.stream().anyMatch(PersonalValues::isPersonal)
        || texts.stream().anyMatch(LONG_DIGITS.asMatchPredicate())
        || (!namesThings && PersonalValues.areMostlyNames(texts));
  }
}
