package dev.assay.integration.catalogue;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.scalar;
import static dev.assay.testkit.internal.contract.Answer.errs;
import static dev.assay.testkit.internal.contract.Answer.fails;
import static dev.assay.testkit.internal.contract.Answer.passes;
import static dev.assay.testkit.internal.contract.Given.given;

import dev.assay.Column;
import dev.assay.Format;
import dev.assay.addon.JdbcStatements;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import dev.assay.testkit.internal.contract.Case;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The checks on types and values that only one database has. */
class OwnTypesTest {
  private static final Column V = column("v");
  private static final Column W = column("w");

  @ParameterizedTest
  @CsvSource({
    "POSTGRES, citext",
    "POSTGRES, varchar COLLATE blind",
    "POSTGRES, varchar COLLATE \"tr-x-icu\"",
    "H2, varchar_ignorecase",
    "H2, clob"
  })
  void textRulesSeeTheCharactersWhateverTheCollation(Engine engine, String type)
      throws SQLException {
    verify(
        engine,
        given(type, "I", "i", "É", "[1]", "TRUE")
            .and("w", type, "i", "i", "é", "[1]", "true")
            .then(
                type,
                fails(3, V.lowerCase()),
                fails(1, V.upperCase()),
                fails(3, V.inIgnoringCase("i")),
                fails(4, V.matches("^i$")),
                fails(4, V.hasFormat(Format.JSON)),
                fails(5, V.hasFormat(Format.COUNTRY_CODE)),
                fails(4, V.parsesAsBoolean()),
                fails(2, V.lengthAtMost(1)),
                fails(3, V.fitsInBytes(1)),
                fails(3, V.equalTo(W)),
                passes(V.min().equalTo("I")),
                passes(V.max().equalTo("É")),
                passes(V.distinctCount().atLeast(4)),
                passes(V.determines("w"))));
  }

  @Test
  void postgresTypesWithoutOrderOrEqualityStillCount() throws SQLException {
    verify(
        Engine.POSTGRES,
        given("json", "{}", "{}", "[]", null)
            .and("w", "mood", "sad", "glad", "sad", null)
            .and("x", "text", "sad", "sad", "sad", null)
            .then(
                "json and an enum",
                passes(V.hasFormat(Format.JSON)),
                passes(V.distinctCount().equalTo(2)),
                fails(2, columns("v").noDuplicateRows()),
                fails(3, V.primaryKey()),
                fails(2, V.determines("w")),
                fails(2, W.determines("v")),
                fails(1, W.inIgnoringCase("SAD")),
                fails(1, W.equalTo(column("x"))),
                fails(W.containsAll("sad", "no such label")),
                errs(W.max().atLeast("sad"), "no order")));
  }

  @ParameterizedTest
  @CsvSource({"POSTGRES, numeric", "H2, decfloat"})
  void decimalsMayBeHugeOrNotFinite(Engine engine, String type) throws SQLException {
    verify(
        engine,
        given(type, "1.5", "1e400", "1e-400", "NaN", "Infinity")
            .then(
                type,
                fails(2, V.finite()),
                fails(3, V.decimalPlacesAtMost(2)),
                fails(3, V.multipleOf(0.5)),
                fails(V.min().atLeast(0)),
                fails(V.mean().atLeast(0)),
                passes(V.sum().atLeast(0).when(V.finite()))));
  }

  @Test
  void postgresTimesMayBeInfinite() throws SQLException {
    verify(
        Engine.POSTGRES,
        given("timestamptz", "infinity", "-infinity", "2026-01-01 00:00:00+00")
            .and("w", "date", "2026-01-01", "-infinity", "infinity")
            .then(
                "infinity",
                fails(1, V.notInFuture()),
                fails(1, V.notOlderThan(Duration.ofDays(1))),
                fails(2, V.within(Duration.ofDays(1), W)),
                fails(2, W.noGaps()),
                fails(V.max().atMost("2030-01-01")),
                fails(W.min().atLeast("2020-01-01"))));
  }

  @ParameterizedTest
  @EnumSource
  void zoneWithAShortNameKeepsItsSummerTime(Engine engine) throws SQLException {
    verify(
        engine,
        given("timestamp with time zone", "2025-07-01 10:00:00+00:00")
            .and("w", "timestamp", "2025-07-01 12:00:00")
            .suite(suite -> suite.inZone(ZoneId.of("CET")))
            .then("CET", passes(V.equalTo(W))));
  }

  @ParameterizedTest
  @CsvSource({"POSTGRES", "H2"})
  void aScalarWithoutAColumnIsOneError(Engine engine) throws SQLException {
    verify(
        engine,
        given("integer", 1)
            .then(
                "no column",
                errs(scalar("SELECT FROM t").equalTo(1))
                    .saying("the query gives no column; scalar() needs one"),
                passes(V.notNull())));
  }

  private static void verify(Engine engine, Case expected) throws SQLException {
    try (TestDatabase database = engine.create();
        Connection connection = database.connect()) {
      if (engine == Engine.POSTGRES) {
        database.execute(
            "CREATE EXTENSION citext",
            "CREATE TYPE mood AS ENUM ('sad', 'glad')",
            "CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
      } else if (engine == Engine.H2) {
        new JdbcStatements(connection).execute("SET MODE REGULAR; SET IGNORECASE TRUE");
      }
      expected.verify(connection, UnaryOperator.identity());
    }
  }
}
