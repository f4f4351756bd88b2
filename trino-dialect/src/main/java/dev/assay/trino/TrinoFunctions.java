package dev.assay.trino;

import dev.assay.sql.SqlFunction;

/** The functions that Trino spells in its own way. */
final class TrinoFunctions {
  /** A bare RTRIM would take tabs and all other white space too. */
  private static final String UNPADDED = "RTRIM(CAST({0} AS VARCHAR), ' ')";

  /** A cast to fewer digits would round. */
  private static final String WALL_CLOCK = "CAST(AT_TIMEZONE({0}, {1}) AS TIMESTAMP(12))";

  private static final String ZONED = "CAST(%s AS TIMESTAMP(12) WITH TIME ZONE)";

  /**
   * Of a time that the clocks repeat, a cast gives the earlier instant. The later one has the
   * offset of the next day.
   */
  private static final String AS_INSTANT =
      "CASE WHEN CAST(%1$s AS TIMESTAMP(12)) = {0} THEN %1$s ELSE %2$s END"
          .formatted(
              ZONED.formatted("{0} + INTERVAL '1' DAY") + " - INTERVAL '24' HOUR",
              ZONED.formatted("{0}"));

  private static final String ITEMS = "TRY_CAST(CAST({0} AS JSON) AS ARRAY(JSON))";
  private static final String MEMBERS = "TRY_CAST(CAST({0} AS JSON) AS MAP(VARCHAR, JSON))";

  /** Trino compares JSON as text. Parsing sorts an object's keys, but keeps 1.0 apart from 1. */
  private static final String JSON_DISTINCT_ITEMS =
      "CARDINALITY(ARRAY_DISTINCT(TRANSFORM("
          + ITEMS
          + ", assay_json -> REGEXP_REPLACE(JSON_FORMAT(JSON_PARSE(JSON_FORMAT(assay_json))),"
          + " '(\"(?:[^\"\\\\]|\\\\.)*\"|\\.\\d*[1-9])0*|\\.0+', '$1'))))";

  private TrinoFunctions() {}

  static String spelling(SqlFunction function) {
    return switch (function) {
      case TRUNCATE -> "TRUNCATE({0}, {1})";
      case IS_NAN -> "IS_NAN({0})";
      case IS_FINITE -> "IS_FINITE({0})";
      // Beside a char(n), other text would lose its trailing blanks.
      case RTRIM, UNPADDED, PADDED_KEY -> UNPADDED;
      // Beside a REAL, an integer would be rounded to one. Adding zero drops the sign of a zero.
      case FLOATING_KEY -> "CAST(CAST({0} AS DOUBLE) + 0 AS VARCHAR)";
      case CHARACTERS -> "LENGTH({0})";
      case UTF8_BYTES, STORED_BYTES -> "LENGTH(TO_UTF8({0}))";
      case LEFT -> "SUBSTR({0}, 1, {1})";
      case MATCHES_NATIVE -> "REGEXP_LIKE({0}, {1})";
      case REPLACE_MATCHES -> "REGEXP_REPLACE({0}, {1}, {2})";
      case IS_JSON_OUTLINE -> "TRY(JSON_PARSE({0})) IS NOT NULL";
      case SUMMAND -> "CAST({0} AS DECIMAL(38, 0))";
      case WALL_CLOCK -> WALL_CLOCK;
      // DATE_ADD would round to the timestamp's own precision.
      case PLUS_MILLISECONDS -> "{0} + {1} * INTERVAL '0.001' SECOND";
      case PLUS_DAYS -> "DATE_ADD('day', {1}, {0})";
      case AS_INSTANT -> AS_INSTANT;
      case UTC_TEXT ->
          SqlFunction.trimmed("CAST(" + WALL_CLOCK.replace("{1}", "'UTC'") + " AS VARCHAR)");
      case MD5 -> "LOWER(TO_HEX(MD5(TO_UTF8({0}))))";
      case MD5_NUMBER ->
          "BITWISE_RIGHT_SHIFT(FROM_BIG_ENDIAN_64(SUBSTR(MD5(TO_UTF8({0})), 1, 8)), 4)";
      case HEX -> "LOWER(TO_HEX({0}))";
      case JSON_TYPE -> JsonTypes.SPELLING;
      case JSON_ARRAY_LENGTH -> "CARDINALITY(" + ITEMS + ")";
      case JSON_DISTINCT_ITEMS -> JSON_DISTINCT_ITEMS;
      case JSON_KEY_COUNT -> "CARDINALITY(" + MEMBERS + ")";
      case JSON_HAS_KEY -> "CONTAINS(MAP_KEYS(" + MEMBERS + "), {1})";
      default -> function.template();
    };
  }
}
