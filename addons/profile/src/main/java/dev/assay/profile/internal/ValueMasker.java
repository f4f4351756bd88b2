package dev.assay.profile.internal;

import static java.util.stream.Collectors.toSet;

import dev.assay.catalog.TypeFamily;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.ColumnProfile.Privacy;
import dev.assay.profile.ColumnProfile.Range;
import dev.assay.profile.Distribution;
import dev.assay.profile.Distribution.Frequency;
import dev.assay.profile.Form;
import dev.assay.profile.Profile;
import dev.assay.text.PersonalValues;
import dev.assay.util.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Removes from a profile the values that could be personal. A name looks like any other word, and a
 * phone number like any other long number, so both are removed unless they are known to be harmless
 * or were asked for.
 *
 * @param named the columns that the caller asked to see
 */
public record ValueMasker(List<String> named, boolean all) {
  public static final ValueMasker HARMLESS_ONLY = new ValueMasker(List.of(), false);

  public Profile applyTo(Profile profile) {
    Set<String> asked = named.stream().map(name -> profile.column(name).name()).collect(toSet());
    return new Profile(
        profile.table(),
        profile.rows(),
        profile.fraction(),
        profile.columns().stream()
            .map(column -> all || asked.contains(column.name()) ? column : masked(column))
            .toList(),
        profile.skipped(),
        profile.storage(),
        profile.scans());
  }

  /** The column as a profile shows it by default. */
  public static ColumnProfile masked(ColumnProfile column) {
    TypeFamily family = column.column().type().family();
    if (column.privacy() != Privacy.ORDINARY) {
      return keeping(value -> false, column, column.privacy());
    } else if (column.range().isEmpty()) {
      return column;
    } else if (family == TypeFamily.TEXT || family == TypeFamily.UUID) {
      List<Object> codes = categoryCodes(column).stream().map(Frequency::value).toList();
      return keeping(
          codes::contains, column, codes.isEmpty() ? Privacy.WITHHELD : Privacy.ORDINARY);
    }
    return family.isNumber() && holdsLongWholeNumbers(column.range().get(), column.approximate())
        ? keeping(value -> false, column, Privacy.WITHHELD)
        : column;
  }

  /** The top values that are codes of a category, if they make up nearly all of the column. */
  public static List<Frequency> categoryCodes(ColumnProfile column) {
    String pattern =
        ColumnName.of(column.name()).isCategory()
            ? "(?s).*"
            : Forms.usual(column).map(ValueMasker::codePattern).orElse("[A-Za-z]");
    List<Frequency> codes =
        column.approximate().top().stream()
            .filter(top -> top.value().toString().matches(pattern))
            .toList();
    long covered = codes.stream().mapToLong(Frequency::rows).sum();
    return covered >= Forms.USUAL * column.present() ? codes : List.of();
  }

  /** A single letter is a code only in Latin script: in others, one character is a name. */
  private static String codePattern(Form form) {
    return switch (form) {
      case COUNTRY_CODE -> "[A-Z]{2}";
      case CURRENCY_CODE -> "[A-Z]{3}";
      case BOOLEAN -> "(?i)true|false|yes|no|[tfyn01]";
      default -> "[A-Za-z]";
    };
  }

  private static boolean holdsLongWholeNumbers(Range range, Distribution values) {
    List<BigDecimal> seen =
        Stream.concat(Stream.of(range.min(), range.max()), values.percentiles().values().stream())
            .map(number -> Values.decimal((Number) number))
            .toList();
    return seen.stream().allMatch(number -> number.stripTrailingZeros().scale() <= 0)
        && seen.stream().anyMatch(PersonalValues::isLongWholeNumber);
  }

  private static ColumnProfile keeping(
      Predicate<Object> shown, ColumnProfile column, Privacy privacy) {
    Distribution values = column.approximate();
    Optional<Range> range =
        column.range().filter(it -> shown.test(it.min()) && shown.test(it.max()));
    return new ColumnProfile(
        column.column(),
        column.rows(),
        column.nulls(),
        column.notFinite(),
        privacy,
        range,
        column.lengths(),
        new Distribution(
            values.distinct(),
            OptionalDouble.empty(),
            Map.of(),
            values.top().stream().filter(top -> shown.test(top.value())).toList(),
            values.meanLength(),
            values.forms()),
        column.estimated());
  }
}
