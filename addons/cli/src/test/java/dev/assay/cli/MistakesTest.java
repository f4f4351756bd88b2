package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.Assay.Result;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MistakesTest {
  @TempDir Path folder;
  private Assay assay;

  @BeforeEach
  void writeContract() throws IOException {
    assay = Assay.in(folder);
    Orders.writeContract(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          valdate                                 | unknown argument valdate (validate?); see assay --help
          validate                                | Missing required parameter: 'CONTRACT_OR_FOLDER'; see assay validate --help
          validate orders.yaml                    | name the database with --url or ASSAY_URL
          validate none.yaml                      | cannot read none.yaml: there is no such file
          validate orders.yaml --html orders.yaml | a report would replace the contract orders.yaml
          validate --json old.yml orders.yaml     | old.yml is named like a contract; --html, --json, --junit and --markdown each take the report's file
          validate orders.yaml --password hunter2 | others can read a password among the arguments, so set ASSAY_PASSWORD or use --ask-password; see assay validate --help
          profile t --url postgres://u:hunter2@localhost/d        | a URL starts with jdbc:postgresql:, jdbc:redshift:, jdbc:trino:, jdbc:duckdb: or jdbc:h2:
          profile t --url jdbc:postgresql://u:hunter2@localhost/d | a JDBC URL has no user:password@ before its host; use --user and ASSAY_PASSWORD
          profile t --url jdbc:h2:mem: --ask-password             | there is no terminal to ask for a password; set ASSAY_PASSWORD
          validate orders.yaml jdbc:h2:mem:;PASSWORD=hunter2      | cannot read jdbc:h2:mem:;PASSWORD=***: there is no such file
          """)
  void aMistakeGetsOneLineAndExitsWith2(String arguments, String line) throws Exception {
    assertThat(assay.run(arguments.split(" ", -1)))
        .isEqualTo(new Result(2, "", "assay: " + line + "\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://localhost:port/d?password=hunter2",
        "jdbc:redshift://localhost:port/d;PWD=hunter2",
        "jdbc:trino://localhost:port/d?password=hunter2",
        "jdbc:h2:relative;PASSWORD=hunter2",
        "jdbc:h2:mem:;PASSWORD=hunter2;oops"
      })
  void aDriverThatQuotesItsUrlDoesNotShowThePassword(String url) throws Exception {
    Result result = assay.run("validate", "orders.yaml", "--url", url);

    assertThat(result.err()).hasLineCount(1).startsWith("assay: ").doesNotContain("hunter2");
    assertThat(result.out()).isEmpty();
    assertThat(result.code()).isEqualTo(3);
  }

  @Test
  void trinosPasswordIsNotSentWithoutTls() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "jdbc:trino://127.0.0.1:" + server.getLocalPort() + "/lake/sales";
      Result result =
          assay
              .with("ASSAY_PASSWORD", "hunter2")
              .run("validate", "orders.yaml", "--url", url, "--user", "ann", "--timeout", "5");

      assertThat(result.err()).hasLineCount(1).contains("TLS/SSL is required");
      assertThat(result.code()).isEqualTo(3);
    }
  }

  @Test
  void aServerThatQuotesThePasswordDoesNotShowIt() throws Exception {
    try (TestDatabase database = Engine.POSTGRES.create()) {
      Result result =
          assay
              .on(database)
              .with("ASSAY_PASSWORD", "hunter2")
              .run("validate", "orders.yaml", "--user", "hunter2");

      assertThat(result.err()).hasLineCount(1).contains("\"***\"").doesNotContain("hunter2");
      assertThat(result.code()).isEqualTo(3);
    }
  }

  @Test
  void aContractThatCannotBeReadLeavesNoEarlierReportStanding() throws Exception {
    Files.writeString(folder.resolve("r.xml"), "<testsuites/>");

    assertThat(assay.run("validate", "gone.yaml", "--url=jdbc:h2:mem:", "--junit=r.xml").code())
        .isEqualTo(2);
    assertThat(assay.read("r.xml")).contains("errors=\"1\"", "gone.yaml");
  }

  @Test
  void aRunThatCannotStartLeavesNoEarlierReportStanding() throws Exception {
    Files.writeString(folder.resolve("r.xml"), "<testsuites/>");
    String url = "--url=jdbc:h2:relative;PASSWORD=hunter2";

    assertThat(assay.run("validate", "orders.yaml", url, "--junit=r.xml", "--html=r.html").code())
        .isEqualTo(3);
    assertThat(assay.read("r.xml")).contains("errors=\"1\"").doesNotContain("hunter2");
    assertThat(assay.read("r.html")).contains("<title>ERROR").doesNotContain("hunter2");
  }

  @Test
  void aMisspeltH2FileIsNotCreated() throws Exception {
    assertThat(assay.run("validate", "orders.yaml", "--url", "jdbc:h2:./shpo").code()).isEqualTo(3);
    assertThat(folder.resolve("shpo.mv.db")).doesNotExist();
  }
}
