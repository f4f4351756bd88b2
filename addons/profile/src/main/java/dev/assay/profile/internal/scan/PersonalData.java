package dev.assay.profile.internal.scan;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.ColumnType.Trait;
import dev.assay.catalog.TypeFamily;
import dev.assay.profile.Form;
import dev.assay.profile.internal.ColumnName;
import dev.assay.rule.Field;
import dev.assay.text.PersonalNames;
import dev.assay.text.PersonalValues;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Guesses whether a column is about people or holds secrets. In doubt, it says yes. */
record PersonalData(ColumnName table, Map<String, String> comments) {
  boolean isLikelyIn(Field field, Map<Form, Long> forms, long present, List<String> values) {
    ColumnName name = ColumnName.of(field.name());
    boolean isText = field.family() == TypeFamily.TEXT;
    boolean isUuid =
        field.family() == TypeFamily.UUID || forms.getOrDefault(Form.UUID, -1L) == present;
    boolean isGenerated =
        field.family().isNumber()
            || isUuid
            || (isText && values.stream().allMatch(PersonalNames::isGeneratedKey));
    boolean holdsCards = !values.isEmpty() && values.stream().allMatch(PersonalValues::isCard);
    boolean isThing = name.namesAThing(table);
    if (PersonalNames.saysPersonal(comments.getOrDefault(field.name(), ""))
        || holdsRecords(field.type())) {
      return true;
    } else if (name.isSurrogateKey() && isGenerated) {
      // One long number in ten passes for a card's.
      return holdsCards && name.hasAny(Set.of("card"));
    } else if ((name.isPersonal(isText) && !isThing) || name.portraysAPerson(table) || holdsCards) {
      return true;
    } else if (!isText || isUuid) {
      return false;
    }
    return Stream.of(Form.EMAIL, Form.E164_PHONE, Form.IPV4).anyMatch(forms::containsKey)
        || values.stream().anyMatch(PersonalValues::isPersonal)
        || (!name.isCategory() && !isThing && PersonalValues.areMostlyNames(values));
  }

  /** A profile does not look inside these, and a sample would show all their fields. */
  private static boolean holdsRecords(ColumnType type) {
    return type.family() == TypeFamily.JSON
        || type.has(Trait.COMPOSITE)
        || type.name().equals("hstore")
        || type.parts().entrySet().stream()
            .anyMatch(
                part -> !part.getKey().equals(ColumnType.ELEMENT) || holdsRecords(part.getValue()));
  }
}
