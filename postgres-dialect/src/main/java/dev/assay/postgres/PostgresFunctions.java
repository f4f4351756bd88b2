package dev.assay.postgres;

import dev.assay.sql.SqlFunction;

/** The functions that PostgreSQL spells in its own way. */
final class PostgresFunctions {
  /**
   * Before version 16 the only test for JSON is a cast, which fails the statement. This names the
   * tokens (a and o open an array and an object, A and O close them, and ; starts a member), marks
   * any two that cannot be neighbours, and turns each separator into a close and an open. Sorted by
   * depth, the brackets of a valid text are then all in pairs, however deep it is.
   */
  private static final String IS_JSON_OUTLINE =
      """
      (SELECT COALESCE(STRING_AGG(token, '' ORDER BY depth, place), '') ~ '^(aA|oO)*$'
        FROM (SELECT token, place, CAST(token IN ('A', 'O') AS INTEGER)
            + SUM(CASE WHEN token IN ('a', 'o') THEN 1 ELSE -1 END) OVER (ORDER BY place) AS depth
          FROM UNNEST(STRING_TO_ARRAY(REPLACE(REPLACE(REPLACE(REGEXP_REPLACE(
            TRANSLATE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE({0} COLLATE "C",
              '{}', '0'), '[]', '0'), '{"":', 'o'), ',"":', ';'), '""', '0'), '[]}', 'aAO'),
            '[^ao0AO,;]|(?:^|[ao,;])(?:[AO,;]|$)|[0AO][0ao]', '!'),
            ',', 'Aa'), ';', 'Oo'), '0', ''), NULL)) WITH ORDINALITY AS tokens (token, place)) AS nested)""";

  private static final String MD5 = "MD5(CONVERT_TO({0}, 'UTF8')) COLLATE \"C\"";

  private PostgresFunctions() {}

  static String spelling(SqlFunction function) {
    return switch (function) {
      case AS_TEXT, UNPADDED, SHORT_TEXT, TIME_TEXT, NORMAL_TEXT -> "CAST({0} AS TEXT)";
      case CODE_POINTS -> "{0} COLLATE \"C\"";
      case UTF8_BYTES -> "OCTET_LENGTH(CONVERT_TO({0}, 'UTF8'))";
      // A nondeterministic collation takes no search for a substring.
      case REPLACE -> "REPLACE({0} COLLATE \"C\", {1}, {2})";
      case TRANSLATE -> "TRANSLATE({0} COLLATE \"C\", {1}, {2})";
      case REPLACE_MATCHES -> "REGEXP_REPLACE({0} COLLATE \"C\", {1}, {2}, 'g')";
      case IS_JSON_OUTLINE -> IS_JSON_OUTLINE;
      case FETCHED -> SortableText.FETCHED;
      case FENCED -> "({0} OFFSET 0)";
      case MD5 -> MD5;
      case MD5_NUMBER -> "CAST(CAST('x' || " + MD5 + " AS BIT(60)) AS BIGINT)";
      case HEX -> "ENCODE({0}, 'hex')";
      case DECIMAL_TEXT -> "CAST(TRIM_SCALE({0}) AS TEXT)";
      case UTC_TEXT -> "CAST({0} AT TIME ZONE 'UTC' AS TEXT)";
      case JSON_TYPE -> "JSONB_TYPEOF(TO_JSONB({0}))";
      case JSON_ARRAY_LENGTH -> "JSONB_ARRAY_LENGTH(TO_JSONB({0}))";
      case JSON_DISTINCT_ITEMS ->
          "(SELECT COUNT(DISTINCT e.value) FROM JSONB_ARRAY_ELEMENTS(TO_JSONB({0})) AS e)";
      case JSON_KEY_COUNT -> "(SELECT COUNT(*) FROM JSONB_OBJECT_KEYS(TO_JSONB({0})))";
      case JSON_HAS_KEY -> "TO_JSONB({0}) -> CAST({1} AS TEXT) IS NOT NULL";
      default -> function.template();
    };
  }
}
