package dev.assay.files;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.noRows;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;
import static dev.assay.files.Samples.content;
import static dev.assay.files.Samples.failures;
import static dev.assay.files.Samples.gzip;
import static dev.assay.files.Samples.parquet;
import static dev.assay.files.Samples.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Cancellation;
import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.catalog.TableColumn;
import dev.assay.contracts.Contract;
import dev.assay.profile.Profiler;
import dev.assay.profile.ScanEstimate;
import dev.assay.profile.TableBrowser;
import dev.assay.sql.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileValidatorTest {
  @TempDir Path folder;

  @Test
  void filesAreBrowsedUnderTheNamesThatSuitesUse() throws SQLException {
    DataFile orders = write(folder.resolve("orders.csv"), "id,qty\n1,2\n2,3\n3,4\n");
    Path parquet = folder.resolve("cities.parquet");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("COPY (FROM range(40)) TO '" + parquet + "'");
    }

    try (FileDatabase files =
        FileValidator.on(orders, DataFile.of(parquet)).open(List.of(table("sales.orders")))) {
      TableBrowser browser = TableBrowser.on(files.validator());

      assertThat(List.of(TableName.of("cities"), TableName.of("sales", "orders")))
          .map(browser::estimate)
          .containsExactly(
              new ScanEstimate(OptionalLong.of(40), true),
              new ScanEstimate(OptionalLong.of(3), true));
      assertThat(browser.columns(table("sales.orders")))
          .map(TableColumn::name)
          .containsExactly("id", "qty");
      assertThat(browser.definition(table("cities")).keys()).isEmpty();
    }
  }

  @Test
  void aCellThatDoesNotFitAndARaggedRowAreFailingRowsWithTheirPlace() {
    DataFile file =
        write(
            folder.resolve("orders.csv"),
            "id,qty,email,extra\n1,2,a@x,e\n\n2,two,b@x,e\n3,1.5,c@x,e\n4,4\n5,5,e@x,e,\n6,99,f@x,e\n");
    Suite suite =
        table("sales.orders")
            .expect(
                column("qty").hasType("integer").atMost(10),
                column("id").unique(),
                column("email").exists(),
                column("gone").hasType("date"));

    ValidationReport report = FileValidator.on(file).validate(suite);

    assertThat(failures(report, folder))
        .containsExactly(
            "qty has type integer: 2 rows (33.3%); the first is row 4 of orders.csv [file='orders.csv'  row=4  qty='two', file='orders.csv'  row=5  qty='1.5']",
            "qty at most 10: 1 row (25%) [qty=99]",
            "gone has type date: no column \"gone\"; the nearest is \"id\" or \"qty\" []",
            "every row can be read: 2 rows (33.3%); the first is row 6 of orders.csv: it has too few or too many cells for the header's 4 columns"
                + " [file='orders.csv'  row=6  text='4,4', file='orders.csv'  row=7  text='5,5,e@x,e,']");
    assertThat(report.suites().get(0).notes())
        .containsExactly("No check names these columns of the file: extra.");
    assertThat(report.results())
        .map(ExpectationResult::expectation)
        .startsWith(suite.checks().toArray(Check[]::new));
    assertThat(FileValidator.on(file).validate(suite.sensitive("qty")).toString())
        .contains("row=4  qty='***'", "row=6  text='***'")
        .doesNotContain("two", "e@x");
  }

  @Test
  void aColumnIsReadAsItsChecksUseIt() {
    DataFile file = write(folder.resolve("t.csv"), "zip,n\n12345,1\n99999,two\n");

    assertThat(
            failures(
                FileValidator.on(file)
                    .validate(
                        table("t").expect(column("zip").matches("^1"), column("n").atLeast(0))),
                folder))
        .containsExactly(
            "zip matches ^1: 1 row (50%) [zip='99999']",
            "every row can be read: 1 row (50%); the first is row 3 of t.csv: n is no number [file='t.csv'  row=3  n='two']");
  }

  @Test
  void aGuessIsWidenedByLaterRowsAndAltersNoValue() {
    DataFile file =
        write(
            folder.resolve("t.csv"),
            "a,b,c,d,e\n"
                + "1,1,1,2026-01-02,2026-01-02 10:00:00\n".repeat(3_000)
                + "1.125,A1,007,2026-01-02 10:30,2026-01-02T10:00+02:00\n");

    List<String> rows = content(file, table("t"));

    assertThat(List.of(rows.get(0), rows.get(3_000)))
        .containsExactly(
            "1.000|1|1|2026-01-02T00:00|2026-01-02T10:00:00Z",
            "1.125|A1|007|2026-01-02T10:30|2026-01-02T08:00:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      smallint      | 7; +7 ;007;7.0;7.;0.7e1                                | 7.5;1e-1;0x10;1_000;40000;-;.;e5;NaN
      numeric(4, 2) | 1.5;-.25;99.990;1e-2                                   | 1.255;100;1e-3;1 5
      double        | 1.5;1e300;NaN;-inf                                     | 1e400;1_0;one
      boolean       | true;FALSE;y;0                                         | 2;maybe
      date          | 2024-02-29;2024/2/3;2024-02-03 00:00:00                | 2023-02-29;2024-02-03 junk;2024-02-03 10:00;24-02-03;epoch;infinity
      timestamp(3)  | 2024-02-03;2024-02-03T10:00;2024-02-03 10:00:00.123000 | 2024-02-03 10:00:00.1234;2024-02-03T10:00:00+02:00;2024-02-03 25:00:00
      timestamptz   | 2024-02-03T10:00Z;2024-02-03 10:00:00 +0200;2024-02-03 10:00:00 UTC | 2024-02-03 10:00:00 Mars
      time          | 10:00;9:05:01.5                                        | 25:00;10:00 pm
      varchar(2)    | ab;é😀                                                 | abc
      uuid          | 123e4567-e89b-12d3-a456-426614174000                   | 123e4567
      json          | [1];{}                                                 | {a}
      """)
  void aCellFitsOnlyIfItKeepsItsValue(String type, String good, String bad) {
    DataFile file =
        write(folder.resolve("t.csv"), "c\n" + (good + ";" + bad).replace(';', '\n'))
            .withDelimiter(',');

    ValidationReport report =
        FileValidator.on(file)
            .withValidator(validator -> validator.withSamples(20))
            .validate(table("t").expect(column("c").hasType(type)));

    assertThat(report.results().get(0).samples())
        .map(sample -> String.valueOf(sample.values().get("c")))
        .containsExactly(bad.split(";", -1));
  }

  @Test
  void jsonLinesHaveTheKeysOfAnyLine() {
    write(
        folder.resolve("e-1.jsonl"),
        "{\"id\": 1, \"code\": \"007\", \"tags\": [\"a\"]}\r\n\n{\"id\": \"two\", \"a/b\": null}\n{\"id\": 3,\n[4]\n");
    write(
        folder.resolve("e-2.jsonl.gz"),
        gzip("{\"ID\": 5, \"code\": \"12\", \"a/b\": 1.5, \"tags\": \"x\"}"));
    DataFile files = DataFile.of(folder + "/e-*");
    Suite suite = table("e").expect(column("id").hasType("bigint"));

    assertThat(content(files, suite))
        .containsExactly("1|NULL|007|[\"a\"]", "NULL|NULL|NULL|NULL", "5|1.5|12|\"x\"");
    assertThat(failures(FileValidator.on(files).validate(suite), folder))
        .satisfiesExactly(
            type -> assertThat(type).endsWith("[file='e-1.jsonl'  row=3  id='two']"),
            lines ->
                assertThat(lines)
                    .endsWith(
                        "it is no JSON object, or has a key twice [file='e-1.jsonl'  row=4  text='{\"id\": 3,', file='e-1.jsonl'  row=5  text='[4]']"));
    assertThatThrownBy(
            () -> content(write(folder.resolve("a.json"), "[\n{\n\"id\": 1\n}\n]"), suite))
        .hasMessageContaining("JSON Lines has one on each line");
  }

  @Test
  void parquetKeepsItsTypesAndIsHeldToLengthsAndWidths() {
    parquet(
        folder.resolve("day=2026-01-01/a.parquet"),
        "SELECT 1::BIGINT AS id, 'ab' AS code, '5' AS n, 'NaN'::DOUBLE AS x");
    parquet(
        folder.resolve("day=2026-01-02/a.parquet"),
        "SELECT * FROM (VALUES ('ab', 2, '6', 1.0::DOUBLE), ('abc', 3000000000, '7', 2)) v(code, id, n, x)");
    Suite suite =
        table("t")
            .expect(
                column("id").hasType("integer"),
                column("code").hasType("varchar(2)"),
                column("n").hasType("integer"),
                column("x").atMost(5),
                column("day").hasType("date"));

    assertThat(
            failures(
                FileValidator.on(DataFile.of(folder + "/**/*.parquet")).validate(suite), folder))
        .containsExactly(
            "id has type integer: 1 row (33.3%) [file='day=2026-01-02/a.parquet'  row=2  id='3000000000']",
            "code has type varchar(2): 1 row (33.3%) [file='day=2026-01-02/a.parquet'  row=2  code='abc']",
            "n has type integer: it is varchar []",
            "x at most 5: 1 row (33.3%) [x=NaN]");
  }

  @Test
  void theFilesOfAGlobNeedTheSameColumnsInAnyOrder() {
    write(folder.resolve("o-1.csv"), "a,b\n1,x\n");
    write(folder.resolve("o-2.csv"), "B;A\n");
    write(folder.resolve("o-3.csv"), "B;A\ny;2\nz;two\n");
    DataFile glob = DataFile.of(folder + "/o-*.csv");
    Suite suite = table("o").expect(column("a").hasType("int"));

    assertThat(content(glob, suite)).containsExactly("1|x", "2|y", "NULL|z");
    assertThat(failures(FileValidator.on(glob).validate(suite), folder))
        .singleElement()
        .asString()
        .endsWith("[file='o-3.csv'  row=3  a='two']");
    write(folder.resolve("o-4.csv"), "a,b,c\n3,x,y\n");
    assertThatThrownBy(() -> content(glob, suite))
        .hasMessageContainingAll("o-1.csv lacks the columns of", "o-4.csv: c");
  }

  @Test
  void aContractFindsItsTablesAndTheirParentsAmongTheFiles() {
    Contract contract =
        Contract.parse(
                """
        apiVersion: v3.1.0
        kind: DataContract
        schema:
          - name: orders
            properties:
              - {name: code, logicalType: string, quality: [{metric: invalidValues, arguments: {validValues: ['007']}, mustBe: 0}]}
              - {name: customer, logicalType: integer, relationships: [{to: customers.id}]}
        """)
            .inSchema("sales");
    DataFile orders = write(folder.resolve("export_2026.csv"), "code,customer\n007,1\n7,9\n");
    DataFile customers = write(folder.resolve("c.csv"), "id,name\n1,a\n2\n").as("customers");

    assertThat(FileValidator.on(orders, customers).validate(contract.suites()).results())
        .filteredOn(result -> result.status() != Status.PASSED)
        .map(result -> result.table() + " " + result.failingRows().orElse(-1))
        .containsExactly("sales.orders 1", "sales.orders 1", "customers 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> FileValidator.on(customers).validate(contract.suites()))
        .withMessageStartingWith("no file stands for sales.orders");
  }

  @Test
  void sqlCanReadNoOtherFileAndWriteNone() {
    Path other = folder.resolve("other.csv");
    write(other, "secret\n1\n");
    DataFile given = parquet(folder.resolve("t [1].parquet"), "SELECT 1 AS id");
    Stream<String> attempts =
        Stream.of(
            "SELECT * FROM '%s'".formatted(other),
            "SELECT * FROM read_text('%s')".formatted(other),
            "SELECT * FROM glob('%s/*')".formatted(folder),
            "SELECT * FROM query($$COPY (SELECT 1) TO '%s/new.csv'$$)".formatted(folder),
            "SELECT * FROM sqlite_scan('%s', 't')".formatted(other));

    ValidationReport report =
        FileValidator.on(given)
            .validate(
                table("t")
                    .expect(attempts.map(sql -> noRows(sql)).toList())
                    .expect(noRows("SELECT * FROM t WHERE id > 1")));

    assertThat(report.results())
        .map(ExpectationResult::status)
        .containsExactly(
            Status.ERROR, Status.ERROR, Status.ERROR, Status.ERROR, Status.ERROR, Status.PASSED);
    assertThat(folder.resolve("new.csv")).doesNotExist();
    assertThatIllegalArgumentException().isThrownBy(() -> DataFile.of("s3://bucket/a.csv"));
  }

  @Test
  void aProfilerGetsNoTableThatLacksRowsUnlessItAsksForOne() {
    try (FileDatabase database =
        FileValidator.on(write(folder.resolve("t.csv"), "a,b\n1,2\n3\n")).open(List.of())) {
      assertThatThrownBy(database::validator)
          .hasMessageStartingWith("some rows of t cannot be read");
      assertThat(database.notes())
          .singleElement()
          .asString()
          .startsWith("1 row cannot be read; the first is row 3 of");
      assertThat(Profiler.on(database.validatorOfReadableRows()).profile(table("t")).rows())
          .isOne();
    }
  }

  @Test
  void aFileOfSeveralTimesTheMemoryLimitCompletesAndShowsProgress()
      throws SQLException, IOException {
    Path file = folder.resolve("big.csv");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(
          "COPY (SELECT i % 1999999 AS id, repeat(md5(i::VARCHAR), 8) AS text FROM range(2000000) t(i)) TO '"
              + file
              + "'");
    }
    List<String> heard = new CopyOnWriteArrayList<>();

    ValidationReport report =
        FileValidator.on(DataFile.of(file).withListener(heard::add))
            .withMemoryLimit("150MB")
            .validate(table("big").expect(column("id").unique(), column("text").unique()));

    assertThat(Files.size(file)).isGreaterThan(3 * 150_000_000L);
    assertThat(report.results())
        .map(result -> result.failingRows().orElse(-1))
        .containsExactly(2L, 0L, 0L);
    assertThat(heard).contains("reading " + file);
  }

  @Test
  void aCancelledReadStops() {
    Cancellation cancellation = new Cancellation();
    DataFile file =
        write(folder.resolve("t.csv"), "a\n1\n").withListener(activity -> cancellation.cancel());

    assertThatThrownBy(
            () ->
                FileValidator.on(file)
                    .withValidator(validator -> validator.withCancellation(cancellation))
                    .validate(table("t").expect(rowCount().atLeast(1))))
        .hasMessage("reading the files was cancelled, or timed out");
  }

  @Test
  void aGzippedFileCanBeReadAgainWithAWiderType() {
    DataFile file = write(folder.resolve("t.csv.gz"), gzip("a\n" + "1\n".repeat(3_000) + "1.5\n"));

    assertThat(content(file, table("t"))).hasSize(3_001).endsWith("1.5");
  }

  @Test
  void aGlobsEmptyFileGetsNoneOfTheNextOnesRows() {
    write(folder.resolve("o-1.csv"), "a\n");
    write(folder.resolve("o-2.csv"), "a\n1\ntwo\n");
    Suite suite = table("o").expect(column("a").hasType("int"));

    assertThat(failures(FileValidator.on(DataFile.of(folder + "/o-*")).validate(suite), folder))
        .singleElement()
        .asString()
        .endsWith("[file='o-2.csv'  row=3  a='two']");
  }

  @Test
  void aMalformedRowIsMaskedIfAnySuiteOfItsTableHasASensitiveColumn() {
    DataFile file = write(folder.resolve("t.csv"), "id,email\n1,a@x\n2,b@x,\n");
    List<Suite> suites =
        List.of(
            table("t").expect(column("id").unique()),
            table("t").named("personal").sensitive("email").expect(column("email").unique()));

    assertThat(FileValidator.on(file).validate(suites).toString())
        .contains("text='***'")
        .doesNotContain("b@x");
  }

  @Test
  void openFilesAreCurrentUntilOneChangesOrAnotherTypeIsWanted() throws IOException {
    Files.writeString(folder.resolve("day-1.csv"), "id,code\n1,2\n");
    FileValidator days = FileValidator.on(DataFile.of(folder + "/day-*.csv"));
    Suite day = table("day");

    try (FileDatabase files = days.open(List.of(day))) {
      assertThat(days.tables()).containsExactly(TableName.of("day"));
      assertThat(files.isCurrentFor(List.of(day.expect(column("id").notNull())))).isTrue();
      assertThat(files.isCurrentFor(List.of(day.expect(column("code").upperCase())))).isFalse();
      assertThat(files.isCurrentFor(List.of(day.inZone(ZoneOffset.ofHours(2))))).isFalse();
      assertThat(files.isCurrentFor(List.of(table("other")))).isFalse();

      Files.writeString(folder.resolve("day-2.csv"), "id,code\n3,4\n");
      assertThat(files.isCurrentFor(List.of(day))).isFalse();
    }
  }
}
