package dev.assay.report;

import static dev.assay.Expectations.check;
import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.percent;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Sample;
import dev.assay.Suite;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.addon.Unevaluated;
import dev.assay.rule.Description;
import dev.assay.rule.Verdict;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Reports to render. */
final class Reports {
  static final Instant NOW = Instant.parse("2026-01-03T17:12:00Z");

  /** Markup of every format, and what would drive a terminal. */
  static final String HOSTILE =
      "<script>window.hit=1</script>]]>|\\|`a``*b*[c](d)&amp;\"'{{title}}\u0001\u001b[31m\n@all #1";

  /** {@link #HOSTILE} as a reader should see it. */
  static final String HOSTILE_SHOWN =
      "<script>window.hit=1</script>]]>|\\|`a``*b*[c](d)&amp;\"'{{title}}\\u0001\\u001b[31m\\n@all"
          + " #1";

  static final Suite ORDERS =
      table("sales.orders")
          .identifiedBy("id")
          .sensitive("email")
          .countingBadRows()
          .expect(
              column("id").notNull().unique(),
              column("status").in("pending", "paid", "shipped").tagged("finance"),
              column("email").matches("@").tolerating(percent(0.5)).asWarning(),
              column("total").between(0, 1000).tolerating(rows(2)).warningAbove(rows(1)),
              column("created_at").freshWithin(Duration.ofDays(2)),
              column("emial").notNull().asWarning(),
              column("email").notNull().when(column("status").in("shipped")),
              everyRow("total <> 0").named("nothing is free"),
              rowCount().atLeast(2).perDay("created_at"),
              prose("totals match the ledger").asWarning());

  private Reports() {}

  static Check prose(String text) {
    return check(new Unevaluated(Description.of("text", List.of(), text, text), "is prose"));
  }

  static void createOrders(TestDatabase database) {
    database.execute(
        "CREATE SCHEMA sales",
        """
        CREATE TABLE sales.orders (id int, status varchar(16), total numeric(10, 2),
          email varchar(64), created_at timestamp)""",
        """
        INSERT INTO sales.orders VALUES
          (1, 'paid', 10, 'a@example.org', '2026-01-01 10:00:00'),
          (2, 'piad', 12, 'b at example.org', '2026-01-01 11:00:00'),
          (3, 'shipped', -5, 'c@example.org', '2026-01-01 12:00:00'),
          (4, 'shipped', 14, NULL, '2026-01-02 10:00:00')""");
  }

  /** Of 11 checks on 4 rows, 3 fail, 1 warns, 1 cannot run and 1 is not evaluated. */
  static ValidationReport orders(Engine engine) {
    try (TestDatabase database = engine.create()) {
      createOrders(database);
      return validate(database, ORDERS);
    }
  }

  /** One failed check whose name, table, column, tag and sample are all {@link #HOSTILE}. */
  static ValidationReport hostile() {
    String quoted = '"' + HOSTILE.replace("\"", "\"\"") + '"';
    try (TestDatabase database = Engine.H2.create();
        Connection connection = database.connect()) {
      database.execute("CREATE TABLE t (" + quoted + " varchar(200))");
      try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
        insert.setString(1, HOSTILE);
        insert.execute();
      }
      return validate(
          database,
          table("t").named(HOSTILE).expect(column(HOSTILE).in("a").named(HOSTILE).tagged(HOSTILE)));
    } catch (SQLException failure) {
      throw new IllegalStateException(failure);
    }
  }

  /** A real run, less the time that it took. */
  static ValidationReport validate(TestDatabase database, Suite suite) {
    SuiteResult run =
        Validator.on(database.dataSource())
            .withClock(Clock.fixed(NOW, ZoneOffset.UTC))
            .validate(suite)
            .suites()
            .get(0);
    return new ValidationReport(
        List.of(
            new SuiteResult(
                run.table(),
                run.startedAt(),
                Duration.ofMillis(1250),
                run.statements(),
                run.rows(),
                run.mayBeEmpty(),
                run.badRows(),
                run.results())));
  }

  static ValidationReport of(long rows, List<ExpectationResult> results) {
    return new ValidationReport(
        List.of(
            new SuiteResult(
                "t",
                NOW,
                Duration.ofMillis(1250),
                1,
                OptionalLong.of(rows),
                false,
                OptionalLong.empty(),
                results)));
  }

  static ExpectationResult counted(Check check, long failing, Sample... samples) {
    return ExpectationResult.of(
            "t",
            check,
            new Verdict(
                failing == 0,
                false,
                failing + " rows",
                Optional.empty(),
                Optional.of(new Verdict.RowCounts(failing, 100, 0))))
        .withSamples(List.of(samples))
        .withViolationsSql(Optional.of(() -> "SELECT *\n\tFROM t"));
  }
}
