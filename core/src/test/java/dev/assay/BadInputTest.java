package dev.assay;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.percent;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A mistake that can be seen without a database throws where it is written. */
class BadInputTest {
  private static final Column V = column("v");

  @TestFactory
  Stream<DynamicTest> aMistakeIsNamed() {
    return Stream.of(
        refused("give at least one value", () -> V.in(List.of())),
        refused("bounds 2 and 1 are reversed", () -> V.between(2, 1)),
        refused("bounds b and a are reversed", () -> V.between("b", "a")),
        refused(
            "bounds 2026-01-02 and 2026-01-01T23:00 are reversed",
            () -> V.between(LocalDate.of(2026, 1, 2), LocalDateTime.of(2026, 1, 1, 23, 0))),
        refused("bounds 1 and b are of different kinds", () -> V.between(1, "b")),
        refused("NaN cannot be compared; use finite()", () -> V.atLeast(Double.NaN)),
        refused("a number has at most 1,000 digits", () -> V.atMost(new BigDecimal("1e999999999"))),
        refused(
            "+10000-01-01 is outside the years 1 to 9999",
            () -> V.atMost(LocalDate.of(10_000, 1, 1))),
        refused(
            "a java.time.Duration is not a value; use text, a number, a boolean, an enum, a UUID or a java.time date or time",
            () -> V.in(Duration.ZERO)),
        refused("a value holds a NUL character or half of a surrogate pair", () -> V.in("a\0")),
        refused(
            "a list holds at most 250,000 values; put more in a table and use references()",
            () -> V.in(Collections.nCopies(250_001, 1))),
        refused("duration PT-1H is negative", () -> V.freshWithin(Duration.ofHours(-1))),
        refused("a percentage is at most 100, but is 101", () -> percent(101)),
        refused("a tolerance cannot be negative, but is -1", () -> rows(-1)),
        refused(
            "row count at least 1 has no failing rows to tolerate; widen its bounds instead",
            () -> rowCount().atLeast(1).withTolerance(rows(1))),
        refused(
            "put when(), per() and labels after warningUnless(), not inside it",
            () -> rowCount().atLeast(1).warningUnless(rowCount().atLeast(2).per("g"))),
        refused("column name is empty", () -> column("")),
        refused("name at least one column", () -> columns()),
        refused("a column is named twice in [a, a]", () -> columns("a", "a")),
        refused(
            "(a, b) cannot reference id: the numbers of columns differ",
            () -> columns("a", "b").references("parent", "id")),
        refused("the SQL leaves a bracket open: (a = 1", () -> everyRow("(a = 1")),
        refused(
            "the SQL holds a second statement: select 1; commit", () -> query("select 1; commit")),
        refused("the SQL is empty: -- later", () -> table("t").where("-- later")),
        refused("give at least one check", () -> table("t").expect()));
  }

  @Test
  void aBadPatternIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> V.matches("[a"))
        .withMessageContaining("[a");
  }

  @Test
  void aNullArgumentIsRefused() {
    List<ThrowingCallable> calls =
        List.of(
            () -> column(null),
            () -> table((String) null),
            () -> everyRow(null),
            () -> V.matches(null),
            () -> V.between(1, null),
            () -> V.freshWithin(null),
            () -> V.references("parent", null),
            () -> V.notNull().tolerating(null),
            () -> V.notNull().named(null),
            () -> V.notNull().when((RowExpectation) null),
            () -> table("t").where((RowExpectation) null),
            () -> table("t").expect(V.notNull(), null),
            () -> table("t").inZone(null),
            () -> Validator.on((DataSource) null));

    assertThat(calls).allSatisfy(call -> assertThatNullPointerException().isThrownBy(call));
    assertThatNullPointerException()
        .isThrownBy(() -> V.in("a", null))
        .withMessage("a value is null; use notNull() or isNull() to judge NULL");
  }

  @Test
  void aSuiteWithoutChecksIsRefusedBeforeAnyConnectionIsUsed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Validator.on(connectionTo("H2")).validate(table("t")))
        .withMessage("t has no checks; add some with expect()");
  }

  @Test
  @Tag("no-dialect")
  void aDatabaseWithoutADialectNamesTheArtifactToAdd() {
    Suite suite = table("t").expect(V.notNull());

    assertThatExceptionOfType(AssayException.class)
        .isThrownBy(() -> Validator.on(connectionTo("MySQL")).validate(suite))
        .withMessage(
            "no dialect for MySQL is installed; add dev.assay:assay-postgres, assay-redshift, assay-trino, assay-duckdb or assay-h2, whichever is its own, or give one of yours to withDialect()");
  }

  private static DynamicTest refused(String message, ThrowingCallable mistake) {
    return dynamicTest(
        message,
        () -> assertThatIllegalArgumentException().isThrownBy(mistake).withMessage(message));
  }

  /** A connection that can only say what it is connected to. Core has no dialect of its own. */
  private static Connection connectionTo(String product) {
    InvocationHandler answers =
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "getMetaData" -> proxy;
              case "getAutoCommit", "isReadOnly" -> true;
              case "setReadOnly" -> null;
              case "getDatabaseProductName", "getDatabaseProductVersion" -> product;
              default -> throw new UnsupportedOperationException(method.getName());
            };
    return (Connection)
        Proxy.newProxyInstance(
            BadInputTest.class.getClassLoader(),
            new Class<?>[] {Connection.class, DatabaseMetaData.class},
            answers);
  }
}
