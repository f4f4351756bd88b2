package dev.assay;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.columns;
import static dev.assay.Expectations.percent;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each limit on an argument: the last value that is taken, and the first that is refused. */
class LimitsTest {
  private static final Column V = column("v");
  private static final String DECIMAL =
      "the precision is from 1 to 1,000, and the scale from 0 to the precision";

  @TestFactory
  Stream<DynamicTest> ofChecks() {
    return Stream.of(
        limit(100, 101, n -> percent(n), "a percentage is at most 100, but is 101"),
        limit(
            1_000,
            1_001,
            n -> column("n".repeat(n)),
            "column name is longer than 1,000 characters"),
        limit(
            -999,
            -1_000,
            scale -> V.atMost(new BigDecimal(BigInteger.ONE, scale)),
            "a number has at most 1,000 digits"),
        limit(
            250_000,
            250_001,
            n -> V.in(Collections.nCopies(n, true)),
            "a list holds at most 250,000 values; put more in a table and use references()"),
        limit(
            1_000,
            1_001,
            n -> V.containsAll(IntStream.range(0, n).boxed().toList()),
            "containsAll takes at most 1,000 values; put more in a table that references() this one"),
        limit(
            1_000,
            1_001,
            n ->
                V.distributedAs(
                    IntStream.range(0, n).boxed().collect(Collectors.toMap(i -> i, i -> 1)), 0),
            "a distribution has at most 1,000 values"),
        limit(1, 0, n -> V.distributedAs(Map.of("a", n), 0), "give at least one weight above 0"),
        limit(
            1,
            2,
            n -> V.distributedAs(Map.of("a", 1), n),
            "the distance is from 0 to 1, but is 2.0"),
        limit(1, 2, n -> V.nullShare().atMost(n), "a share is from 0 to 1, but is 2"),
        limit(37, 38, V::decimalPlacesAtMost, "decimal places are from 0 to 37, but are 38"),
        limit(0, -1, V::decimalPlacesAtMost, "decimal places are from 0 to 37, but are -1"),
        limit(
            37,
            38,
            scale -> V.multipleOf(BigDecimal.valueOf(1, scale)),
            "the step must be above 0 and have at most 37 digits"),
        limit(
            365_250,
            365_251,
            days -> V.within(Duration.ofDays(days), column("w")),
            "the duration is at most 1,000 years, in whole milliseconds"),
        limit(
            1_000_000,
            1,
            nanos -> V.within(Duration.ofNanos(nanos), column("w")),
            "the duration is at most 1,000 years, in whole milliseconds"),
        limit(1_000, 1_001, n -> V.parsesAsDecimal(n, 0), DECIMAL),
        limit(1, 0, n -> V.parsesAsDecimal(n, 0), DECIMAL),
        limit(0, -1, n -> V.parsesAsDecimal(5, n), DECIMAL),
        limit(5, 6, n -> V.parsesAsDecimal(5, n), DECIMAL),
        limit(
            96,
            97,
            n -> V.parsesAsDate("yyyy" + "-".repeat(n)),
            "a date pattern has at most 100 characters"),
        limit(
            20,
            21,
            n -> V.parsesAsDate("[".repeat(n) + "d"),
            "pattern " + "[".repeat(21) + "d nests more than 20 optional parts"),
        limit(
            1,
            2,
            n -> V.parsesAsDate("[d" + "]".repeat(n)),
            "pattern [d]] closes a bracket that is not open"),
        limit(
            2,
            1,
            n -> V.parsesAsDate("d" + "'".repeat(n)),
            "pattern d' has a quote that is not closed"),
        limit(
            1,
            0,
            n -> V.parsesAsDate("-" + "d".repeat(n)),
            "pattern - has no field such as yyyy, MM or dd"),
        limit(1, 2, n -> V.between(n, 1), "bounds 2 and 1 are reversed"),
        limit(
            0,
            -1,
            n -> rowCount().closeTo(1, n),
            "the target and margin must be finite, and the margin not negative"));
  }

  @TestFactory
  Stream<DynamicTest> ofRuns() {
    Validator validator = Validator.on(unused(DataSource.class));
    return Stream.of(
        limit(
            50_000,
            50_001,
            n -> table("t").expect(Collections.nCopies(n, rowCount().atLeast(1))),
            "a suite holds at most 50,000 checks; split it"),
        limit(
            10_000,
            10_001,
            validator::withSamples,
            "samples are 0 to 10,000 rows, not 10001; violationsSql() lists them all"),
        limit(
            0,
            -1,
            validator::withSamples,
            "samples are 0 to 10,000 rows, not -1; violationsSql() lists them all"),
        limit(
            1,
            0,
            n -> validator.withTimeout(Duration.ofMillis(n)),
            "a timeout must be longer than zero"),
        limit(1, 0, validator::withCostBudget, "a cost budget must be above zero, not 0.0"));
  }

  @TestFactory
  Stream<DynamicTest> callsThatCouldNeverWork() {
    Validator validator = Validator.on(unused(DataSource.class));
    List<Suite> suites = List.of(table("t").expect(V.notNull().tagged("core")));
    String noRows = "v exists reads no rows, so it takes no condition or segment";
    String noChecks = "t has no checks; add some with expect()";
    return Stream.of(
        refused(() -> V.exists().check().withCondition(V.notNull().rule()), noRows),
        refused(
            () -> V.exists().check().withSegments(List.of(new Segment("a", Segment.Grain.DAY))),
            noRows),
        refused(() -> Expectations.columnsOfType(), "give at least one type"),
        refused(() -> percent(Double.NaN), "a percentage is a number from 0 to 100, but is NaN"),
        refused(() -> columns("a", ""), "column name is empty"),
        refused(() -> suites.get(0).only("cor"), "no tag \"cor\"; did you mean \"core\"?"),
        refused(() -> new ValidationReport(List.of()), "a report needs at least one suite"),
        refused(() -> validator.validate(suites, 0), "use at least one connection, not 0"),
        refused(
            () -> Validator.on(unused(Connection.class)).validate(suites, 2),
            "one Connection runs one suite at a time; use a DataSource"),
        refused(() -> validator.plan(table("t")), noChecks),
        refused(() -> validator.estimate(table("t")), noChecks));
  }

  private static DynamicTest refused(ThrowingCallable mistake, String message) {
    return dynamicTest(
        message,
        () -> assertThatIllegalArgumentException().isThrownBy(mistake).withMessage(message));
  }

  private static DynamicTest limit(
      int taken, int refused, Function<Integer, ?> use, String message) {
    return dynamicTest(
        message,
        () -> {
          assertThat(use.apply(taken)).isNotNull();
          assertThatIllegalArgumentException()
              .isThrownBy(() -> use.apply(refused))
              .withMessage(message);
        });
  }

  private static <T> T unused(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            LimitsTest.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              throw new AssertionError("the database was used");
            }));
  }

  @Test
  void onlyAPercentageEndsAtAHundred() {
    assertThat(rows(101).allows(101, 101)).isTrue();
  }
}
