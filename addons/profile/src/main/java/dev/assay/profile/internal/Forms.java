package dev.assay.profile.internal;

import dev.assay.Column;
import dev.assay.Format;
import dev.assay.RowExpectation;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Form;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** The check behind each {@link Form}, so that a profile counts just what the check would pass. */
public final class Forms {
  /** The share of a column that makes something usual for it. */
  static final double USUAL = 0.95;

  private static final int DIGITS = 38;
  private static final int DECIMALS = 18;

  /**
   * How to name a form and test for it.
   *
   * @param plural as in "e-mail addresses"
   * @param check its check, and {@code java} the source code of that call
   * @param likePatterns a cheap first test: every value of the form is LIKE one of these
   */
  public record Definition(
      String plural,
      Function<Column, RowExpectation> check,
      String java,
      List<String> likePatterns) {}

  private Forms() {}

  public static Definition definition(Form form) {
    return switch (form) {
      case EMAIL -> format("e-mail addresses", Format.EMAIL, "%@%");
      case UUID -> format("UUIDs", Format.UUID, "________-____-____-____-____________");
      case URL -> format("URLs", Format.URL, "%://%");
      case IPV4 -> format("IPv4 addresses", Format.IPV4, "%.%.%.%");
      case E164_PHONE -> format("phone numbers", Format.E164_PHONE, "+%");
      case COUNTRY_CODE -> format("country codes", Format.COUNTRY_CODE, "__");
      case CURRENCY_CODE -> format("currency codes", Format.CURRENCY_CODE, "___");
      case JSON -> format("JSON documents", Format.JSON, "{%", "[%");
      case INTEGER ->
          new Definition("integers", Column::parsesAsInteger, "parsesAsInteger()", List.of("%"));
      case DECIMAL ->
          new Definition(
              "decimal numbers",
              column -> column.parsesAsDecimal(DIGITS, DECIMALS),
              "parsesAsDecimal(" + DIGITS + ", " + DECIMALS + ")",
              List.of("%"));
      case BOOLEAN ->
          new Definition("booleans", Column::parsesAsBoolean, "parsesAsBoolean()", List.of("%"));
      case ISO_DATE -> date("yyyy-MM-dd");
      case MONTH_FIRST_DATE -> date("MM/dd/yyyy");
      case DAY_FIRST_DATE -> date("dd/MM/yyyy");
      case DOTTED_DATE -> date("dd.MM.yyyy");
      case SQL_TIMESTAMP -> timestamp("yyyy-MM-dd HH:mm:ss");
      case ISO_TIMESTAMP -> timestamp("yyyy-MM-dd'T'HH:mm:ss");
      case ISO_INSTANT -> timestamp("yyyy-MM-dd'T'HH:mm:ss'Z'");
    };
  }

  /** The form that nearly all values have, if there is one. The narrowest wins a tie. */
  public static Optional<Form> usual(ColumnProfile column) {
    return column.approximate().forms().entrySet().stream()
        .filter(form -> form.getValue() >= USUAL * column.present())
        .reduce((best, next) -> next.getValue() > best.getValue() ? next : best)
        .map(Map.Entry::getKey);
  }

  private static Definition format(String plural, Format format, String... likePatterns) {
    String java = "hasFormat(Format." + format.name() + ")";
    return new Definition(plural, column -> column.hasFormat(format), java, List.of(likePatterns));
  }

  private static Definition date(String pattern) {
    String java = "parsesAsDate(\"" + pattern + "\")";
    return new Definition(
        "dates as " + pattern, column -> column.parsesAsDate(pattern), java, like(pattern));
  }

  private static Definition timestamp(String pattern) {
    String java = "parsesAsTimestamp(\"" + pattern + "\")";
    return new Definition(
        "timestamps as " + pattern,
        column -> column.parsesAsTimestamp(pattern),
        java,
        like(pattern));
  }

  private static List<String> like(String pattern) {
    return List.of(pattern.replaceAll("[yMdHms]", "_").replace("'", ""));
  }
}
