package dev.assay.studio;

import static dev.assay.studio.StudioPage.column;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.RunListener;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.SimpleDataSource;
import dev.assay.contracts.Contract;
import dev.assay.files.DataFile;
import dev.assay.files.FileValidator;
import dev.assay.pipeline.history.History;
import dev.assay.support.Chromium;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Does a user's jobs in Chromium, on real tables and files. */
class StudioBrowserTest {
  private static final String FILE = "orders.odcs.yaml";
  private static final String CONTRACT =
      """
      apiVersion: v3.1.0
      kind: DataContract
      id: orders
      version: 1.0.0
      status: active
      x-reviewed: by sales  # kept
      schema:
        - name: orders
          physicalName: public.orders
          properties:
            - name: id
              primaryKey: true
            - name: status
            - name: total
              logicalTypeOptions:
                minimum: 0 # no refunds
            - name: customer_id
      """;

  private static Chromium browser;

  @TempDir Path folder;
  private TestDatabase database;
  private StudioServer server;
  private StudioPage page;

  @BeforeAll
  static void startBrowser() throws IOException {
    browser = Chromium.start();
    browser.emulate(1440, 1000, "light");
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void stop() {
    List<String> console = browser.console();
    browser.open(URI.create("about:blank"));
    if (server != null) {
      server.close();
    }
    if (database != null) {
      database.close();
    }
    assertThat(console).as("script errors and refused loads").isEmpty();
  }

  @Test
  void aTableGetsAContractFromSuggestionsAndForms() throws IOException {
    start(Studio.on(Validator.on(shop())));
    page.openTable("public.orders");

    page.await(column("total") + ".histogram");
    assertThat(page.texts(column("status") + ".top code")).containsExactly("paid", "sent", "piad");
    page.press("Take status not null");
    page.awaitText(column("status") + ".rule:not(.suggestion)", "status not null");
    page.press("Leave all");
    page.awaitNone(".suggestion");
    page.pressAt(column("") + ".facts button");
    page.await(column("total") + ".histogram");
    assertThat(browser.texts(".suggestion")).isEmpty();

    page.press("Add a rule to status");
    page.choose(".editor [name=kind]", "in");
    page.type(".editor [name=item]", "paid" + Chromium.ENTER + "sent");
    page.awaitText(".preview [aria-busy=false]", "40 rows (10%)");
    assertThat(page.texts(".preview td.string")).containsOnly("piad");
    page.type(".editor [name=tolerating]", "10%");
    page.awaitText(".preview [aria-busy=false] .badge", "passed");
    page.type(".editor [name=description]", "Billing reads it");
    page.press("Done");

    page.click("#tab-relationships");
    page.press("+ Add a relationship");
    page.choose(".editor [aria-label=Columns]", "customer_id");
    page.choose(".editor [name=table]", "public.customers");
    page.choose(".editor [aria-label='Columns of that table']", "id");
    page.awaitText(".preview [aria-busy=false]", "4 rows (1%)");
    page.choose(".editor [name=severity]", "warning");
    page.press("Done");
    page.awaitText(".diagram", "→ id");
    page.save();

    assertThat(
            Validator.on(database.dataSource())
                .validate(Contract.read(folder.resolve("public.orders.odcs.yaml")).suites())
                .results())
        .filteredOn(
            result -> result.failingRows().orElse(0) > 0 || result.name().endsWith("not null"))
        .map(
            result ->
                result.status()
                    + " "
                    + result.severity()
                    + " "
                    + result.failingRows().orElse(0)
                    + " "
                    + result.expectation().description().orElse(""))
        .containsExactly(
            "PASSED BLOCKING 0 ", "PASSED BLOCKING 40 Billing reads it", "FAILED WARNING 4 ");
  }

  @Test
  void theFormAndTheYamlFollowEachOtherAndOneRuleIsOneLine() throws IOException {
    start(Studio.on(Validator.on(shop())), CONTRACT.replace("\n", "\r\n"));

    page.press("Edit total at least 0");
    page.awaitText(".preview [aria-busy=false]", "40 rows");
    page.type(".editor [name=argument]", "-2");
    page.awaitYaml(yaml -> yaml.contains("minimum: -2 # no refunds"));
    page.typeInYaml("minimum", Chromium.LEFT.repeat(" # no refunds".length()) + "0");
    page.awaitText(".preview [aria-busy=false]", "total at least -20");
    assertThat(browser.each(".editor [name=argument]", "e.value")).containsExactly("-20");
    page.press("Done");

    page.typeInYaml("name: status", Chromium.ENTER + "  requird: true");
    page.awaitText(".problems", "Line 14 no key \"requird\"");
    page.await("#yaml .ace_error");
    page.click("#save");
    page.awaitText("dialog", "Repair the YAML before you save");
    page.press("Keep editing");
    while (page.yaml().lines().count() > CONTRACT.lines().count()) {
      page.click("#undo");
    }
    page.awaitNone(".problems");

    page.click("#save");
    page.awaitText(".impact", "This breaks consumers");
    assertThat(page.texts(".diff .failed, .diff .passed"))
        .containsExactly("- minimum: 0 # no refunds", "+ minimum: -20 # no refunds");
    page.press("Raise the version to 2.0.0");
    page.awaitText(".diff .passed", "version: 2.0.0");
    page.press("Save");
    page.awaitNone("dialog[open]");
    assertThat(Files.readString(folder.resolve(FILE)))
        .isEqualTo(
            CONTRACT
                .replace("minimum: 0", "minimum: -20")
                .replace("1.0.0", "2.0.0")
                .replace("\n", "\r\n"));
  }

  @Test
  void editsOutliveTheDatabaseAndAChangeOnDisk() throws IOException {
    DataSource shop = shop();
    AtomicBoolean isUp = new AtomicBoolean(true);
    start(
        Studio.on(
            Validator.on(
                new SimpleDataSource(
                    () -> {
                      if (!isUp.get()) {
                        throw new SQLException("Connection refused", "08001");
                      }
                      return shop.getConnection();
                    }))),
        CONTRACT);
    page.await(".suggested");

    isUp.set(false);
    page.press("Edit total at least 0");
    page.type(".editor [name=argument]", "7");
    page.awaitYaml(yaml -> yaml.contains("minimum: 7"));
    page.awaitText(".preview", "Connection refused");
    isUp.set(true);
    page.press("Try again");
    page.awaitText(".preview [aria-busy=false]", "total at least 7");
    page.press("Done");

    assertThat(browser.eval("!window.dispatchEvent(new Event('beforeunload', {cancelable: true}))"))
        .isEqualTo("true");
    page.click("[data-table='public.customers']");
    page.press("Keep editing");

    String theirs = CONTRACT.replace("by sales", "by finance");
    Files.writeString(folder.resolve(FILE), theirs);
    page.click("#save");
    page.awaitText(".conflict", "The file changed on disk");
    assertThat(folder.resolve(FILE)).hasContent(theirs);
    page.press("Combine both changes");
    page.press("Save");
    page.awaitNone("dialog[open]");
    assertThat(folder.resolve(FILE)).hasContent(theirs.replace("minimum: 0", "minimum: 7"));
    page.await("#undo:disabled");

    Files.writeString(folder.resolve(FILE), theirs.replace("minimum: 0", "minimum: 3"));
    page.click("#run");
    page.awaitText("article.failed", "total at least 3");
    page.awaitText(".disk", "The file changed on disk");
  }

  @Test
  void aHalfTypedRuleIsNeitherRunNorKeptAndWorkOutlivesTheStudio(@TempDir Path downloads)
      throws IOException {
    start(Studio.on(Validator.on(shop())), CONTRACT);
    browser.downloadTo(downloads);

    page.press("Edit total at least 0");
    page.type(".editor [name=argument]", "1");
    page.awaitYaml(yaml -> yaml.contains("minimum: 1"));
    browser.press(",000");
    page.click("#run");
    page.awaitText(".preview .failed", "is not a number");
    page.click("#tab-relationships");
    page.awaitYaml(CONTRACT::equals);

    page.click("#tab-rules");
    page.await(column("total") + ".histogram");
    page.awaitNone(".waiting");
    page.press("Remove total at least 0");
    page.awaitYaml(yaml -> !yaml.contains("minimum"));
    page.awaitNone(".waiting");
    server.close();
    server = null;
    page.click("#save");
    page.press("Download instead");
    page.until(() -> Files.exists(downloads.resolve(FILE)), "the download");
    assertThat(downloads.resolve(FILE)).hasContent(page.yaml());
    assertThat(browser.console()).allMatch(line -> line.contains("net::ERR_"));
  }

  @Test
  void tablesAndColumnsOfLikeNamesAreKeptApart() throws IOException {
    DataSource shop = shop();
    database.execute("CREATE SCHEMA old", "CREATE TABLE old.orders (id int, \"ID\" int)");
    Files.writeString(folder.resolve(FILE), CONTRACT.replace("public.orders", "orders"));
    start(Studio.on(Validator.on(shop)));
    page.awaitText("#title", "orders");

    page.openTable("old.orders");
    page.press("Add a rule to ID");
    page.choose(".editor [name=kind]", "notNull");
    page.press("Done");
    page.awaitText(column("ID") + ".rule:not(.suggestion)", "ID not null");
    assertThat(browser.texts(column("id") + ".rule:not(.suggestion), .unlisted")).isEmpty();
  }

  @Test
  void aRunIsExplainedExportedAndTriaged(@TempDir Path downloads) throws IOException {
    DataSource shop = shop();
    start(Studio.on(Validator.on(shop)).withHistory(History.on(shop)), CONTRACT);
    browser.downloadTo(downloads);

    page.click("#tab-history");
    page.awaitText(".empty", "No run of this table is recorded");
    page.click("#tab-run");
    page.click("#record");
    page.click("#run");
    page.awaitText(".verdict-line", "FAIL 1 of");
    page.press("Find the cause");
    page.awaitText(
        ".cause", "likely cause: status = 'piad' (40 of 40 bad rows, and 0 of 360 good ones)");
    page.press("Download the rows as CSV");
    page.press("Download the report");
    Path csv = downloads.resolve("total-at-least-0.csv");
    page.until(
        () -> Files.exists(csv) && Files.exists(downloads.resolve("report.html")), "the downloads");
    assertThat(Files.readAllLines(csv)).hasSize(41).contains("10,\"piad\",-1.50,11");

    page.click("#tab-history");
    page.awaitText("#violations", "40 open violations");
    page.until(
        () ->
            browser
                .eval("document.querySelector('iframe').contentDocument.body?.innerText ?? ''")
                .contains("total at least 0"),
        "the trends");
    page.click(".violations td .resolve");
    page.press("Resolve");
    page.awaitText("#violations", "39 open violations");
    page.press("Accept all open violations of this check");
    page.type("dialog [name=note]", "known" + Chromium.ENTER);
    page.awaitText(".outcome", "Accepted 39 violations.");
    page.click("#run");
    page.awaitText("article.failed", "1 new row; 39 rows accepted");
  }

  @Test
  void aFileIsCheckedAndReadAgainWhenItChanges(@TempDir Path data) throws IOException {
    String name = "<img src=x>";
    Path file =
        Files.writeString(
            data.resolve("sales.csv"),
            "id," + name + ",email\n1,<b>a</b>,a@example.com\n2,,b@example.com\n");
    start(Studio.on(FileValidator.on(DataFile.of(file))));
    page.openTable("sales");
    page.awaitText(column("email") + ".mask", "Masked");
    assertThat(page.texts("body").get(0)).doesNotContain("example.com");

    page.press("Add a rule to " + name);
    page.choose(".editor [name=kind]", "lengthAtMost");
    page.type(".editor [name=argument]", "3");
    page.awaitText(".preview [aria-busy=false] td", "<b>a</b>");
    assertThat(browser.eval("document.querySelectorAll('img, td b').length")).isEqualTo("0");
    page.press("Done");
    page.save();
    assertThat(Files.readString(folder.resolve("sales.odcs.yaml")))
        .contains("maxLength: 3")
        .doesNotContain("physicalType");

    Files.writeString(file, "id," + name + ",email,coupon\n1,a,a@example.com,x\n");
    page.pressAt(column("") + ".facts button");
    page.awaitText(".unlisted", "coupon");
    page.click("#run");
    page.awaitText(".verdict-line", "PASS");

    Files.writeString(file, "id," + name + "\n1,a\n");
    page.click("#tab-rules");
    page.click("nav h2 button");
    page.awaitText(".missing", "email");
  }

  @Test
  void nothingIsScannedOnRedshiftUntilAsked() throws IOException {
    database = Engine.REDSHIFT.create();
    fill();
    List<String> scans = new CopyOnWriteArrayList<>();
    start(
        Studio.on(
            Validator.on(database.dataSource())
                .withListener(
                    new RunListener() {
                      @Override
                      public void statementStarted(Suite suite, String sql) {
                        scans.add(sql);
                      }
                    })),
        CONTRACT);

    page.awaitText(".estimate", "public.orders has about 400 rows");
    page.press("Edit total at least 0");
    page.awaitText(".preview .estimate", "at an estimated cost of");
    assertThat(scans).isEmpty();
    page.press("Preview");
    page.awaitText(".preview [aria-busy=false]", "40 rows");
    assertThat(scans).isNotEmpty();
  }

  @Test
  void cancellingOrChangingAPreviewStopsItsQuery() throws IOException {
    start(Studio.on(Validator.on(shop())), CONTRACT);
    String sleeping =
        "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";

    page.press("Add a rule to the table");
    page.choose(".editor [name=kind]", "noRows");
    page.type(".editor textarea", "SELECT 1 FROM pg_sleep(600)");
    page.awaitYaml(yaml -> yaml.contains("pg_sleep(600)"));
    page.press("Preview");
    page.until(() -> database.count(sleeping) == 1, "the query");
    page.focus(".editor textarea");
    browser.press(" nap");
    page.until(() -> database.count(sleeping) == 0, "the query to end");
    page.press("Done");

    page.click("#run");
    page.click(".estimate .primary");
    page.until(() -> database.count(sleeping) == 1, "the run");
    page.press("Cancel");
    page.until(() -> database.count(sleeping) == 0, "the run to end");
    assertThat(page.texts("#panel .banner > *")).containsExactly("Cancelled.", "Start again");
  }

  @Test
  void manyTablesAndColumnsAreReachedByKeyboard() throws IOException {
    database = Engine.POSTGRES.create();
    database.execute(
        IntStream.range(0, 500)
            .mapToObj(i -> "CREATE VIEW t" + i + " AS SELECT 1 AS id;")
            .collect(joining()),
        IntStream.range(0, 1000)
            .mapToObj(i -> "c" + i + " int")
            .collect(joining(", ", "CREATE TABLE wide (", ")")),
        "INSERT INTO wide (c0) SELECT generate_series(1, 30000)",
        "ANALYZE wide (c0)");
    start(Studio.on(Validator.on(database.dataSource())));

    browser.press("/wide" + Chromium.DOWN + Chromium.DOWN + Chromium.ENTER);
    page.awaitText(".finder", "1 to 40 of 1,000");
    page.await(".estimate");
    page.type("#find-column", "c999" + Chromium.TAB + Chromium.TAB + Chromium.ENTER);
    page.await(".editor");
    browser.press(Chromium.DOWN);
    page.awaitText(".preview [aria-busy=false]", "30,000 rows");
    browser.press(Chromium.ESCAPE);
    page.awaitNone(".editor");
    assertThat(browser.eval("document.activeElement.ariaLabel")).isEqualTo("Add a rule to c999");
    assertThat(page.yaml()).doesNotContain("required");
  }

  @Test
  void theDemoHasFaultsToFindAndEveryKindHasAForm() {
    server = Studio.onDemo().start();
    page = new StudioPage(browser, server);
    page.await(".suggested");

    page.press("Add a rule to the table");
    page.await(".editor");
    String withoutForm =
        browser.eval(
            """
        (async () => {
          const without = [];
          for (const {value} of [...document.querySelector('.editor [name=kind]').options].slice(1)) {
            const kind = document.querySelector('.editor [name=kind]');
            if (![...kind.options].some(option => option.value === value)) continue;
            kind.value = value;
            kind.dispatchEvent(new Event('change'));
            await new Promise(done => setTimeout(done));
            if (!document.querySelector('.editor [name=severity]') || kind.value !== value) without.push(value);
          }
          return without.join();
        })()""");
    assertThat(withoutForm).isEmpty();
    page.pressAt(".editor .cancel");

    page.click("#run");
    page.awaitText(".verdict-line", "FAIL 3 of");
    page.click("#tab-history");
    page.await(".violations");
  }

  private DataSource shop() {
    database = Engine.POSTGRES.create();
    fill();
    return database.dataSource();
  }

  /** Every tenth order is misspelt and negative, and every hundredth has no customer. */
  private void fill() {
    database.execute(
        "CREATE TABLE customers (id int PRIMARY KEY)",
        "INSERT INTO customers SELECT generate_series(1, 99)",
        "CREATE TABLE orders (id int PRIMARY KEY, status varchar(8), total numeric(8, 2), customer_id int)",
        """
        INSERT INTO orders
        SELECT i, CASE WHEN i % 10 = 0 THEN 'piad' WHEN i % 10 < 7 THEN 'paid' ELSE 'sent' END,
          CASE WHEN i % 10 = 0 THEN -1.5 ELSE i END, i % 100 + 1
        FROM generate_series(1, 400) i""",
        "ANALYZE customers",
        "ANALYZE orders");
  }

  private void start(Studio studio, String contract) throws IOException {
    Files.writeString(folder.resolve(FILE), contract);
    start(studio);
    page.awaitText("#title", "public.orders");
  }

  private void start(Studio studio) {
    server = studio.withFolder(folder).start();
    page = new StudioPage(browser, server);
  }
}
