package dev.assay.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/** Scalar functions with one meaning everywhere. A dialect respells those that it must. */
public enum SqlFunction {
  PLUS(" + "),
  MINUS(" - "),
  TIMES(" * "),
  DIVIDED_BY(" / "),
  CONCAT(" || "),
  ABS("ABS({0})"),
  SQRT("SQRT({0})"),
  LN("LN({0})"),
  FLOOR("FLOOR({0})"),
  /** To the nearest whole number. */
  ROUND("ROUND({0})"),
  /** A decimal without the digits after so many places. */
  TRUNCATE("TRUNC({0}, {1})"),
  MOD("MOD({0}, {1})"),
  COALESCE("COALESCE({0}, {1})"),
  NULLIF("NULLIF({0}, {1})"),
  LIKE("{0} LIKE {1}"),
  EXISTS("EXISTS {0}"),
  /** Whether a value is among the rows of a subquery. */
  IN_QUERY("{0} IN {1}"),
  /** Marks the first item of a select list whose rows are not repeated. */
  DISTINCT("DISTINCT {0}"),
  /** Stands for every column in a select list. */
  ALL_COLUMNS("*"),
  /** A sort key in reverse. */
  DESCENDING("{0} DESC"),
  DESCENDING_NULLS_LAST("{0} DESC NULLS LAST"),
  ROW_NUMBER("ROW_NUMBER()"),
  RANK("RANK()"),
  LAG("LAG({0})"),
  LEAD("LEAD({0})"),
  /** A new number from 0 up to 1 for each row. */
  RANDOM("RANDOM()"),
  /**
   * Whether a number is neither NaN nor infinite, which are the only ones that do not cancel
   * themselves.
   */
  IS_FINITE("{0} - {0} = 0"),
  /** Marks what rows are grouped by, for a planner that must not trust a declared key. */
  GROUP_KEY("{0}"),
  /**
   * Text that can be compared with any other such text, whatever the collation of its column or
   * database.
   */
  CASE_SENSITIVE("{0}"),
  /** Marks a column that must be named through an alias of its table. */
  QUALIFIED("{0}"),
  /** Marks a value of a column that is in no declared key. */
  UNKEYED("{0}"),
  /** Marks a {@code char(n)} value that is grouped or joined by. */
  PADDED_KEY("{0}"),
  /** Marks both sides of a join on numbers of which one is floating. NaN must join NaN. */
  FLOATING_KEY("{0}"),
  /**
   * A subquery that the planner must compute before the query around it, where that can be asked
   * for.
   */
  FENCED("{0}"),
  /** Any value as plain, case-sensitive text. */
  AS_TEXT("CAST({0} AS VARCHAR)"),
  /** A {@code char(n)} value as text without its padding. */
  UNPADDED("RTRIM(CAST({0} AS VARCHAR))"),
  /** Any text without its trailing blanks. */
  RTRIM("RTRIM({0})"),
  /** Marks the left side of an {@code IN} on text, where a trailing blank is a difference. */
  EXACT_TEXT("{0}"),
  /** Text in a form that compares by code point. Applied to both sides of a comparison. */
  CODE_POINTS("{0}"),
  /** The text that a value of {@link #CODE_POINTS} stands for. */
  FROM_CODE_POINTS("{0}"),
  /**
   * Marks a text that will be read many times, for a database that may store it outside its row.
   */
  FETCHED("{0}"),
  /** The number of code points in a text. */
  CHARACTERS("CHAR_LENGTH({0})"),
  /** The number of bytes that a text takes in UTF-8. */
  UTF8_BYTES("OCTET_LENGTH({0})"),
  /** The number of bytes that a text takes in the database's own encoding. */
  STORED_BYTES("OCTET_LENGTH({0})"),
  /** A text with every occurrence of a second text replaced by a third. */
  REPLACE("REPLACE({0}, {1}, {2})"),
  /** A text with each character of a second text replaced by the one at its place in a third. */
  TRANSLATE("TRANSLATE({0}, {1}, {2})"),
  /** A text with every match of a pattern in the database's own syntax replaced by plain text. */
  REPLACE_MATCHES("REGEXP_REPLACE({0}, {1}, {2}, 'g')"),
  /**
   * Whether a text is one JSON value. It has no white space, its only scalars are {@code 0} and
   * {@code ""}, and {@code !} stands for anything else.
   */
  IS_JSON_OUTLINE("{0} IS JSON"),
  /** Any number as a double. */
  AS_DOUBLE("CAST({0} AS DOUBLE PRECISION)"),
  /** An integer in a type whose {@code SUM} cannot overflow. */
  SUMMAND("{0}"),
  /** The timestamp without a zone that a clock in the named zone shows at an instant. */
  WALL_CLOCK("{0} AT TIME ZONE {1}"),
  /** The same instant in the zone UTC. Only for a type with the trait OWN_ZONE. */
  IN_UTC("{0} AT TIME ZONE 'UTC'"),
  /** A timestamp, so many milliseconds later. */
  PLUS_MILLISECONDS("{0} + {1} * INTERVAL '1 millisecond'"),
  /** A date, so many days later. */
  PLUS_DAYS("{0} + {1}"),
  /** The first so many characters. */
  LEFT("LEFT({0}, {1})"),
  /** Whether a number is NaN. */
  IS_NAN("{0} = 'NaN'"),
  /** The day of a timestamp, in the suite's zone. */
  DAY_OF("CAST({0} AS DATE)"),
  /** The hour of a timestamp without a zone, from 0 to 23. */
  HOUR_OF("EXTRACT(HOUR FROM {0})"),
  /** Its minute, from 0 to 59. */
  MINUTE_OF("EXTRACT(MINUTE FROM {0})"),
  /** Whether a pattern in the database's own syntax is found in a text. */
  MATCHES_NATIVE("{0} ~ {1}"),

  // A reconciliation compares hashes of texts, so each of these must give the same on all
  // databases.
  /** The MD5 of a text's UTF-8 bytes, as 32 lower-case hex digits that sort as such. */
  MD5("MD5({0})"),
  /** The first 60 bits of that MD5, as a BIGINT. */
  MD5_NUMBER(
      IntStream.range(0, 15)
          .mapToObj(
              i ->
                  "(POSITION(SUBSTRING(MD5({0}) FROM %s FOR 1) IN '0123456789abcdef') - 1) * CAST(%s AS BIGINT)"
                      .formatted(15 - i, 1L << (4 * i)))
          .collect(joining(" + "))),
  /** Bytes as lower-case hex digits. */
  HEX("LOWER(HEX({0}))"),
  /** A number, date, time or timestamp as text. */
  SHORT_TEXT("CAST({0} AS VARCHAR(64))"),
  /** A decimal as text, without an exponent or zeros after its last digit. */
  DECIMAL_TEXT(trimmed("CAST({0} AS VARCHAR(64))")),
  /** A time or timestamp as text, without zeros after the last digit of its seconds. */
  TIME_TEXT(trimmed("CAST({0} AS VARCHAR(64))")),
  /**
   * A date or timestamp as an instant in the session's zone. A time that the clocks repeat is the
   * later one.
   */
  AS_INSTANT("CAST({0} AS TIMESTAMP WITH TIME ZONE)"),
  /** An instant as a clock in UTC shows it, in the form of {@link #TIME_TEXT}. */
  UTC_TEXT(trimmed("CAST({0} AT TIME ZONE 'UTC' AS VARCHAR(64))")),
  /**
   * The text of a value, the same for equal values. The second argument is its type's name, as a
   * literal.
   */
  NORMAL_TEXT("CAST({0} AS VARCHAR)"),

  // These take a column whose type has the trait JSON_FUNCTIONS. A dialect with Nesting spells
  // the first for any JSON.
  /** One of object, array, string, number, boolean and null. */
  JSON_TYPE("JSON_TYPE({0})"),
  JSON_ARRAY_LENGTH("JSON_ARRAY_LENGTH({0})"),
  JSON_DISTINCT_ITEMS("JSON_ARRAY_LENGTH(JSON_ARRAY_DISTINCT({0}))"),
  JSON_KEY_COUNT("JSON_ARRAY_LENGTH(JSON_KEYS({0}))"),
  JSON_HAS_KEY("JSON_CONTAINS_KEY({0}, {1})");

  private final String template;

  SqlFunction(String template) {
    this.template = template;
  }

  /** The usual spelling, for {@link Expr.Template#of}. */
  public String template() {
    return template;
  }

  /**
   * The template of a text without the zeros that end its fraction, given the template of the text.
   */
  public static String trimmed(String text) {
    return "CASE WHEN %1$s LIKE '%%.%%' THEN RTRIM(RTRIM(%1$s, '0'), '.') ELSE %1$s END"
        .formatted(text);
  }

  /** A call of this function. */
  public Expr of(Expr... arguments) {
    return new Expr.Call(this, List.of(arguments));
  }

  public Expr of(List<Expr> arguments) {
    return new Expr.Call(this, arguments);
  }
}
