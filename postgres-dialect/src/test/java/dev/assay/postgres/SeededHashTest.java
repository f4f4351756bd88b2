package dev.assay.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.catalog.TypeFamily;
import dev.assay.dialect.NativeHash;
import dev.assay.sql.Expr;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The hash tells apart the values that PostgreSQL's own functions confuse. */
class SeededHashTest extends OnPostgres {
  private static final NativeHash HASH = new SeededHash();

  /** Besides NULL, each list has pairs that share a hash under one of the functions alone. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      INTEGER      | bigint      | 0,1,4294967296,4294967297,-1,4294967295,-4294967296
      DECIMAL      | numeric     | 0,1,-1,10000,-10000,0.0001,NaN,Infinity,-Infinity
      DOUBLE       | float8      | 0,1,-1,5e-324,NaN,Infinity,-Infinity
      TEXT         | text        | "",a,A,"a "," "
      TIMESTAMP    | timestamp   | 1970-01-01,2000-01-01,2000-01-01 01:11:34.967297,9999-01-01,9999-01-01 00:00:00.000001,infinity,-infinity
      TIMESTAMP_TZ | timestamptz | 1970-01-01 Z,2000-01-01 Z,2000-01-01 01:11:34.967297Z,9999-01-01 Z,9999-01-01 00:00:00.000001Z,infinity,-infinity
      """)
  void everyPairOfValuesHasItsOwnHash(TypeFamily family, String type, String values) {
    String each = "UNNEST(CAST('{" + values + ",NULL}' AS " + type + "[]))";

    assertThat(
            database.count(
                "SELECT COUNT(*) - COUNT(DISTINCT %s) FROM %s a, %s b"
                    .formatted(hash(family, "a", "b"), each, each)))
        .isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "INTEGER, -7::smallint, -7::bigint",
    "INTEGER, 7::int, 7::bigint",
    "DECIMAL, 1.5, 1.50000000",
    "DECIMAL, 0.0, 0.00",
    "DOUBLE, 0::float8, -(0::float8)",
    "DOUBLE, float8 'NaN', -(float8 'NaN')"
  })
  void equalValuesHaveOneHash(TypeFamily family, String value, String equal) {
    assertThat(database.count("SELECT " + hash(family, value)))
        .isEqualTo(database.count("SELECT " + hash(family, equal)));
  }

  /** Two rows exchange their second values. A hash that is linear would leave the sum as it was. */
  @Test
  void exchangesBetweenRowsChangeTheSum() {
    assertThat(
            database.count(
                """
                SELECT COUNT(*) - COUNT(DISTINCT CAST(%s AS numeric) + %s - %s - %s)
                FROM generate_series(1, 100) a, generate_series(1, 100) b"""
                    .formatted(
                        hash(TypeFamily.INTEGER, "0", "0"),
                        hash(TypeFamily.INTEGER, "a", "b"),
                        hash(TypeFamily.INTEGER, "0", "b"),
                        hash(TypeFamily.INTEGER, "a", "0"))))
        .isZero();
  }

  @Test
  void theFingerprintTellsEncodingsApart() {
    String fingerprint = HASH.fingerprint().sql(PostgresSyntax.SYNTAX);

    assertThat(database.count("SELECT " + fingerprint))
        .isNotEqualTo(
            database.count("SELECT " + fingerprint.replace("GETDATABASEENCODING()", "'LATIN1'")));
  }

  private static String hash(TypeFamily family, String... values) {
    return HASH.of(
            Stream.of(values)
                .map(value -> new NativeHash.Input(family, Expr.template(value)))
                .toList())
        .sql(PostgresSyntax.SYNTAX);
  }
}
