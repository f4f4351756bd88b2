package dev.assay.report;

import static dev.assay.Expectations.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Severity;
import dev.assay.Status;
import dev.assay.ValidationReport;
import dev.assay.rule.Dimension;
import dev.assay.support.Chromium;
import dev.assay.support.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The page in a real browser. The pages and their screenshots stay in target/pages. */
class HtmlReportTest {
  private static final Path PAGES = Path.of("target", "pages");
  private static final Check CHECK = column("a").notNull().check();

  private static Chromium browser;
  private static ValidationReport orders;

  @BeforeAll
  static void start() throws IOException {
    browser = Chromium.start();
    orders = Reports.orders(Engine.H2);
  }

  @BeforeEach
  void useADesktop() {
    browser.emulate(1280, 800, "light");
  }

  @AfterEach
  void nothingWasLoadedOrRefused() {
    assertThat(browser.eval("performance.getEntriesByType('resource').length")).isEqualTo("0");
    assertThat(browser.console()).isEmpty();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void theVerdictComesFirstAndFailuresOnTop() throws IOException {
    open("orders", HtmlReport.of(orders));

    assertThat(browser.texts("h1"))
        .containsExactly("FAIL 4 of 11 checks failed, 1 could not run, 1 not evaluated");
    assertThat(orders.toString())
        .contains(browser.texts("h1").get(0).replace("FAIL ", "FAIL, ") + " (");
    assertThat(browser.texts(".check .badge"))
        .startsWith("failed", "failed", "failed", "error", "warning", "skipped", "passed");
    assertThat(browser.texts(".check td")).containsExactly("2", "piad");
    assertThat(browser.texts(".score"))
        .containsExactly(
            "completeness 1 of 4 25%",
            "uniqueness 1 of 1 100%",
            "validity 1 of 3 33%",
            "consistency 1 of 1 100%",
            "timeliness 1 of 1 100%");
    assertThat(browser.texts("figure, .spark")).isEmpty();
  }

  @Test
  void filtersAndSearchCombine() throws IOException {
    open("orders", HtmlReport.of(orders));

    browser.click(".chip.failed");
    browser.click(".chip.warning");
    assertThat(browser.texts("#shown")).containsExactly("4 of 11 match");
    browser.click(".score[value=validity]");
    assertThat(names()).containsExactly("status in (pending, paid, shipped)", "email matches @");
    browser.press("/FINANCE status");
    assertThat(names()).containsExactly("status in (pending, paid, shipped)");
    browser.press("zzz");
    assertThat(names()).isEmpty();
    browser.click("#reset");
    assertThat(names()).hasSize(11);
  }

  @Test
  void theKeyboardAloneFindsOpensAndCopies() throws IOException {
    open("orders", HtmlReport.of(orders));

    browser.press("/matches" + Chromium.TAB.repeat(7) + Chromium.ENTER);
    assertThat(browser.texts("td")).containsExactly("2", "***");
    browser.press(Chromium.TAB.repeat(2) + Chromium.ENTER);
    assertThat(browser.clipboard())
        .isEqualTo(orders.result("email matches @").violationsSql().orElseThrow());
    browser.press(Chromium.ESCAPE);
    assertThat(names()).hasSize(11);
  }

  @Test
  void hostileTextStaysText() throws IOException {
    ValidationReport report = ValidationReport.combine(List.of(Reports.hostile(), orders));
    open("hostile", HtmlReport.of(report).withTitle(Reports.HOSTILE));

    browser.click("#table option:nth-child(2)");
    assertThat(browser.texts(".name, .table, th, td, .eyebrow span"))
        .hasSize(5)
        .containsOnly(Reports.HOSTILE_SHOWN);
    assertThat(browser.eval("document.scripts.length + ' ' + window.hit")).isEqualTo("1 undefined");
    assertThat(browser.texts(".sql p"))
        .endsWith("Control characters are spelled out here. The JSON report has the exact SQL.");
    assertThat(HtmlReport.of(report).render()).doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
  }

  @Test
  void anEmptyTableSaysWhyItWarns() throws IOException {
    open("empty", HtmlReport.of(Reports.of(0, List.of(Reports.counted(CHECK, 0)))));

    assertThat(browser.texts("h1, .notice"))
        .containsExactly(
            "WARN 1 check passed", "No rows are in scope in t, so there was nothing to check.");
  }

  @Test
  void aTrendHasABarForEachEarlierRunOfItsOwnTable() throws IOException {
    ValidationReport today = Reports.of(100, List.of(Reports.counted(CHECK, 5)));
    List<PastRun> history =
        List.of(
            run("t", 1, Reports.counted(CHECK, 0)),
            run("t", 3, Reports.counted(CHECK, 10)),
            run("t", 2, Reports.counted(column("b").notNull().check(), 7)),
            run("other", 1, Reports.counted(CHECK, 99)),
            PastRun.of(today).get(0));
    open("trend", HtmlReport.of(today).withHistory(history));

    assertThat(browser.each(".check figure path", "e.classList + ' ' + e.getAttribute('d')"))
        .containsExactly("failed M0 0v100M3 50v50", "passed M2 92v8");
    assertThat(browser.texts("figcaption"))
        .containsExactly(
            "Passed in 1 of 3 runs highest 10", "Checks passed, % highest 100", "Rows highest 100");
  }

  @Test
  void aDashboardShowsTheLatestRunOfEachTable() throws IOException {
    Stream<PastRun> many =
        IntStream.range(2, 100).mapToObj(day -> run("b", day, Reports.counted(CHECK, 1)));
    Stream<PastRun> latest =
        Stream.of(run("b", 1, Reports.counted(CHECK, 0)), run("a", 5, Reports.counted(CHECK, 2)));
    open("dashboard", dashboard(Stream.concat(latest, many).toList()));

    assertThat(browser.texts("h1, h3"))
        .containsExactly("FAIL 1 of 2 checks failed", "a FAIL", "b PASS");
    browser.click(".check.passed summary");
    assertThat(browser.texts(".check figcaption"))
        .containsExactly("Passed in 1 of 60 runs highest 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> HtmlReport.ofHistory(List.of()).render())
        .withMessage("a dashboard needs at least one run");
  }

  @Test
  void followsTheColorSchemeAndFitsAPhone() throws IOException {
    String background = "getComputedStyle(document.body).backgroundColor";
    open("shop", Shop.page());

    browser.emulate(1280, 960, "light");
    browser.screenshot(PAGES.resolve("light.png"));
    assertThat(browser.eval(background)).isEqualTo("rgb(245, 246, 248)");
    browser.emulate(1280, 960, "dark");
    browser.screenshot(PAGES.resolve("dark.png"));
    assertThat(browser.eval(background)).isEqualTo("rgb(15, 19, 24)");
    browser.emulate(360, 1500, "light");
    browser.screenshot(PAGES.resolve("phone.png"));
    assertThat(browser.each("body *:not(.grid *)", "e.getBoundingClientRect().right <= 360"))
        .containsOnly("true");
  }

  @Test
  void fiveThousandChecksAreAllSearchedAndListedOnRequest() throws IOException {
    ExpectationResult[] results =
        IntStream.range(0, 5_000)
            .mapToObj(i -> Reports.counted(column("c" + i).notNull().check(), i % 10 == 0 ? 1 : 0))
            .toArray(ExpectationResult[]::new);
    List<PastRun> history = IntStream.range(1, 30).mapToObj(day -> run("t", day, results)).toList();
    open("large", HtmlReport.of(Reports.of(100, List.of(results))).withHistory(history));

    assertThat(names()).hasSize(200);
    browser.click("#more");
    assertThat(names()).hasSize(400);
    browser.press("/c499");
    assertThat(browser.texts("#shown")).containsExactly("11 of 5,000 match");
    browser.click(".chip.failed");
    assertThat(names()).containsExactly("c4990 not null");
  }

  @Test
  void aFailingCheckSaysSinceWhenAndTellsEachRun() throws IOException {
    List<PastRun> history = daily("t", CHECK, 1, 1_000_000, 0, 10, 40, 150, 400);
    open(
        "since",
        HtmlReport.of(Reports.of(100, List.of(Reports.counted(CHECK, 700)))).withHistory(history));
    String plot = ".check .plot";
    String readout = ".check .readout";

    assertThat(browser.texts(".since"))
        .containsExactly("Failing since 2025-12-30 17:12 UTC (5 runs)");
    assertThat(browser.texts(readout)).containsExactly("2026-01-03 17:12 UTC · failed: 700 rows");
    browser.point("mouse", plot, 0.35);
    assertThat(browser.texts(readout)).containsExactly("2025-12-30 17:12 UTC · failed: 10 rows");
    browser.point("touch", plot, 0.64);
    assertThat(browser.texts(readout)).containsExactly("2026-01-01 17:12 UTC · failed: 150 rows");
    browser.press("/" + Chromium.TAB.repeat(3) + Chromium.LEFT);
    assertThat(browser.texts(readout)).containsExactly("2025-12-31 17:12 UTC · failed: 40 rows");
    browser.press(Chromium.HOME);
    assertThat(browser.each(plot, "e.ariaValueText"))
        .containsExactly("2025-12-28 17:12 UTC · failed: 1000000 rows");

    // Heights are ln(1 + n / 10) as a share of the spike's, and at least 8.
    assertThat(browser.each(".check figure path.failed", "e.getAttribute('d')"))
        .containsExactly("M0 0v100M2 92v8M3 86v14M4 76v24M5 68v32M6 63v37");
    assertThat(browser.texts(".check figcaption"))
        .containsExactly("Passed in 1 of 7 runs highest 1,000,000, log scale");
  }

  @Test
  void aDashboardStartsWithWhatBrokeFirstAndMarksOverdueTables() throws IOException {
    List<PastRun> runs =
        Stream.of(
                daily("a.healthy", CHECK, 0, 0, 0, 0, 0, 0),
                daily("b.abandoned", CHECK, 200, 0, 0),
                daily("c.warns", CHECK.asWarning(), 0, 1, 1, 1, 1, 1),
                daily("d.broke_later", CHECK, 0, 0, 0, 0, 4, 4),
                daily("e.broke_first", CHECK, 0, 0, 3, 3, 3))
            .flatMap(List::stream)
            .toList();
    open("history", dashboard(runs));
    browser.screenshot(PAGES.resolve("history.png"));
    browser.emulate(360, 1100, "light");
    browser.screenshot(PAGES.resolve("history-phone.png"));

    assertThat(browser.texts("h3"))
        .containsExactly(
            "e.broke_first FAIL",
            "d.broke_later FAIL",
            "c.warns WARN",
            "b.abandoned PASS No run for 200 days",
            "a.healthy PASS");
    assertThat(browser.texts("header .notice")).containsExactly("1 table is overdue for a run.");
    assertThat(browser.texts(".first"))
        .containsExactly(
            "Broke first: a not null Failing since 2026-01-01 17:12 UTC (3 runs)",
            "Broke first: a not null Failing since 2026-01-02 17:12 UTC (2 runs)",
            "Broke first: a not null Failing since 2025-12-30 17:12 UTC or earlier (5 runs)");
    assertThat(browser.each(".run.passed + .run.failed", "e.getAttribute('x')"))
        .containsExactly("480", "720");
    assertThat(browser.each("#tables", "e.getBoundingClientRect().top < 300"))
        .containsExactly("true");
    assertThat(browser.each("body *", "e.getBoundingClientRect().right <= 360"))
        .containsOnly("true");
    browser.point("touch", ".strip .plot", 0.3);
    assertThat(browser.texts(".strip .readout"))
        .startsWith("2025-12-31 17:12 UTC · PASS, 1 check passed");
    browser.click(".to-check");
    browser.settle();
    assertThat(browser.each(".check", "e.dataset.table + ' ' + e.open"))
        .containsExactly("e.broke_first true");
  }

  @Test
  void anAddressOpensTheSameViewInTheNextReport() throws IOException {
    Check other = column("b").notNull().check();
    open(
        "today",
        HtmlReport.of(
            Reports.of(100, List.of(Reports.counted(CHECK, 1), Reports.counted(other, 2)))));
    browser.click(".check summary");
    browser.click(".check + .check summary");
    browser.click(".chip.failed");
    browser.press("/not null");
    String address = browser.eval("location.hash");

    follow(
        address,
        Reports.counted(other, 3),
        Reports.counted(column("c").notNull().check(), 0),
        Reports.counted(CHECK, 1));
    assertThat(names()).containsExactly("b not null", "a not null");
    assertThat(browser.texts("[open] .name")).containsExactly("b not null");
    assertThat(browser.each("#search", "e.value")).containsExactly("not null");

    follow(address, Reports.counted(other, 0));
    assertThat(browser.texts("#missing, .chip[aria-pressed=true]"))
        .containsExactly("failed 0", "A linked check no longer matches the filters.");
    follow(address, Reports.counted(CHECK, 1));
    assertThat(browser.texts("#missing")).containsExactly("A linked check is not in this report.");
  }

  @Test
  void countsFollowTheOtherFiltersAndOneButtonClearsAll() throws IOException {
    open("orders", HtmlReport.of(orders));

    browser.click(".score[value=validity]");
    assertThat(browser.texts(".chip"))
        .containsExactly("failed 1", "error 0", "warning 1", "skipped 1", "passed 1");
    browser.press("/email");
    assertThat(browser.texts(".score[value=validity]")).containsExactly("validity 0 of 1 0%");
    browser.click(".chip.warning");
    browser.click("#reset");
    assertThat(names()).hasSize(11);
    assertThat(browser.texts("#reset, [aria-pressed=true]")).isEmpty();
  }

  @Test
  void searchFindsSampleValuesAndShowsWhereItFoundThem() throws IOException {
    open("orders", HtmlReport.of(orders));

    browser.press("/piad");
    assertThat(names()).containsExactly("status in (pending, paid, shipped)");
    assertThat(browser.texts(".found")).containsExactly("In the details: 'piad'");
    // No row of a single table's report shows its name.
    browser.press(Chromium.ESCAPE + "sales.orders");
    assertThat(names()).isEmpty();
  }

  @Test
  void hostileTextStaysTextInReadoutsAndLinks() throws IOException {
    PastRun.Result result =
        new PastRun.Result(
            Reports.HOSTILE,
            Reports.HOSTILE,
            Dimension.VALIDITY,
            Status.ERROR,
            Severity.BLOCKING,
            Reports.HOSTILE,
            Optional.empty());
    List<PastRun> runs =
        Stream.of(Reports.NOW.minusSeconds(60), Reports.NOW)
            .map(
                time ->
                    new PastRun(
                        Reports.HOSTILE,
                        time,
                        Outcome.ERROR,
                        OptionalLong.empty(),
                        List.of(result)))
            .toList();
    open("hostile-history", dashboard(runs));

    browser.click(".to-check");
    browser.settle();
    browser.point("mouse", ".check .plot", 0.2);
    assertThat(browser.texts(".check .since, .check .readout"))
        .containsExactly(
            "Not passing since 2026-01-03 17:11 UTC or earlier (2 runs)",
            "2026-01-03 17:11 UTC · error: " + Reports.HOSTILE_SHOWN);
    assertThat(browser.eval("document.scripts.length + ' ' + window.hit")).isEqualTo("1 undefined");
  }

  private static void follow(String address, ExpectationResult... results) throws IOException {
    Path file = PAGES.resolve("tomorrow.html").toAbsolutePath();
    HtmlReport.of(Reports.of(100, List.of(results))).writeTo(file);
    browser.open(file, address);
  }

  private static HtmlReport dashboard(List<PastRun> runs) {
    return HtmlReport.ofHistory(runs).withClock(Clock.fixed(Reports.NOW, ZoneOffset.UTC));
  }

  /** A run a day with these numbers of failing rows, the last of them some days ago. */
  private static List<PastRun> daily(String table, Check check, int daysAgo, long... failing) {
    return IntStream.range(0, failing.length)
        .mapToObj(
            i -> run(table, daysAgo + failing.length - 1 - i, Reports.counted(check, failing[i])))
        .toList();
  }

  private static void open(String name, HtmlReport page) throws IOException {
    Path file = PAGES.resolve(name + ".html").toAbsolutePath();
    page.writeTo(file);
    browser.open(file);
  }

  private static List<String> names() {
    return browser.texts(".name");
  }

  private static PastRun run(String table, int daysAgo, ExpectationResult... results) {
    return new PastRun(
        table,
        Reports.NOW.minus(Duration.ofDays(daysAgo)),
        Stream.of(results).map(ExpectationResult::outcome).max(Outcome::compareTo).orElseThrow(),
        OptionalLong.of(100),
        PastRun.of(Reports.of(0, List.of(results))).get(0).results());
  }
}
