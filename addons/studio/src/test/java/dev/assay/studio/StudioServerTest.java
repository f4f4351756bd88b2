package dev.assay.studio;

import static dev.assay.support.StudioClient.draft;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Validator;
import dev.assay.addon.SimpleDataSource;
import dev.assay.files.DataFile;
import dev.assay.files.FileValidator;
import dev.assay.support.StudioClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the server refuses, and what it does to the folder. */
class StudioServerTest {
  private static final String CONTRACT =
      """
      apiVersion: v3.1.0
      kind: DataContract
      id: orders
      version: 1.0.0
      status: active
      schema:
        - name: orders
          properties:
            - name: id
              required: true
      """;
  private static final String EDITED = CONTRACT.replace("required", "unique");

  @TempDir Path parent;
  private Path folder;
  private StudioServer server;
  private StudioClient client;

  @BeforeEach
  void start() throws IOException {
    folder = Files.createDirectory(parent.resolve("contracts"));
    Files.writeString(folder.resolve("orders.yaml"), CONTRACT);
    DataSource refusing =
        new SimpleDataSource(
            () -> {
              throw new SQLException(
                  "No suitable driver for jdbc:postgres://db/shop?password=hunter2");
            });
    server = Studio.on(Validator.on(refusing)).withFolder(folder).start();
    client = new StudioClient(server.address());
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void aRequestNeedsTheTokenAndTheStudiosOwnHostAndOrigin() throws IOException {
    URI address = server.address();
    String token = address.getPath();
    String host = "Host: " + address.getAuthority();

    assertThat(address.getHost()).isEqualTo("127.0.0.1");
    assertThat(status(token, host)).isEqualTo(200);
    assertThat(status(token + "assets/theme.css", host, "Origin: http://" + address.getAuthority()))
        .isEqualTo(200);
    assertThat(status(token, "Host: localhost:" + address.getPort())).isEqualTo(200);
    for (String path :
        List.of(
            "/",
            "/assets/theme.css",
            "/api/start",
            "/" + "0".repeat(48) + "/",
            token.substring(0, 20) + "/")) {
      assertThat(status(path, host)).as(path).isEqualTo(403);
    }
    assertThat(status(token, "Host: example.com:" + address.getPort())).isEqualTo(403);
    for (String origin : List.of("http://example.com", "null", "http://127.0.0.1:1")) {
      assertThat(status(token, host, "Origin: " + origin)).as(origin).isEqualTo(403);
    }
    assertThat(status(token + "assets/../../../dev/assay/studio/Studio.class", host))
        .isIn(400, 403, 404);
  }

  @Test
  void theAddressForABrowserWorksOnce() throws IOException {
    URI once = server.singleUseAddress();

    assertThat(once.toString()).doesNotContain(server.address().getPath().replace("/", ""));
    assertThat(status(once.getPath(), "Host: " + once.getAuthority())).isEqualTo(302);
    assertThat(status(once.getPath(), "Host: " + once.getAuthority())).isEqualTo(403);
  }

  @Test
  void onlyContractsInsideTheFolderAreReadOrWritten() throws IOException {
    Path outside = Files.writeString(parent.resolve("outside.yaml"), CONTRACT);
    Files.createSymbolicLink(folder.resolve("link.yaml"), outside);
    Files.createSymbolicLink(folder.resolve("up"), parent);
    Files.createSymbolicLink(folder.resolve("dangling.yaml"), parent.resolve("absent.yaml"));
    Files.writeString(folder.resolve("deploy.yaml"), "token: secret\n");

    assertThat(client.call("contracts", Map.of()).findValuesAsText("path"))
        .containsExactly("orders.yaml");
    for (String path :
        List.of(
            "../outside.yaml",
            outside.toString(),
            "link.yaml",
            "up/outside.yaml",
            "up/new.yaml",
            "dangling.yaml",
            "deploy.yaml",
            ".github/ci.yaml",
            "run.sh")) {
      assertThatThrownBy(() -> client.call("open", Map.of("path", path)), path)
          .hasMessageMatching("a contract is a .yaml.*|.* is not a data contract");
      assertThatThrownBy(() -> client.call("save", Map.of("path", path, "text", EDITED)), path)
          .hasMessageMatching("a contract is a .yaml.*|.* is not a data contract");
    }
    assertThat(outside).hasContent(CONTRACT);
    assertThat(parent.toFile().list()).containsOnly("contracts", "outside.yaml");
  }

  @Test
  void aFileIsReplacedOnlyIfItIsAsItWasRead() throws IOException {
    Path file = folder.resolve("orders.yaml");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));

    assertThat(
            client
                .call(
                    "save",
                    Map.of("path", "orders.yaml", "saved", CONTRACT + "# older\n", "text", EDITED))
                .asBoolean())
        .isFalse();
    assertThat(client.call("save", Map.of("path", "orders.yaml", "text", EDITED)).asBoolean())
        .isFalse();
    assertThatThrownBy(
            () ->
                client.call(
                    "save",
                    Map.of(
                        "path",
                        "orders.yaml",
                        "saved",
                        CONTRACT,
                        "text",
                        CONTRACT.replace("required", "requird"))))
        .hasMessageStartingWith("line 10 of the contract has a mistake");
    assertThat(file).hasContent(CONTRACT);

    assertThat(
            client
                .call("save", Map.of("path", "orders.yaml", "saved", CONTRACT, "text", EDITED))
                .asBoolean())
        .isTrue();
    assertThat(file).hasContent(EDITED);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
    assertThat(folder.toFile().list()).containsOnly("orders.yaml");
  }

  @Test
  void aMistakeInOneRuleIsNotSavedEither() {
    String wrong =
        CONTRACT + "    quality: [{type: custom, engine: assay, implementation: {kind: notNul}}]\n";

    assertThatThrownBy(
            () ->
                client.call(
                    "save", Map.of("path", "orders.yaml", "saved", CONTRACT, "text", wrong)))
        .hasMessageStartingWith("line 11 of the contract has a mistake");
  }

  @Test
  void changesToOneLineAreNotCombined() throws IOException {
    Files.writeString(folder.resolve("orders.yaml"), CONTRACT.replace("true", "false"));

    JsonNode conflict =
        client
            .call("review", Map.of("path", "orders.yaml", "saved", CONTRACT, "text", EDITED))
            .get("conflict");

    assertThat(conflict.get("merged").isNull()).isTrue();
    assertThat(conflict.get("diff")).map(JsonNode::asText).contains("+        required: false");
  }

  @Test
  void aFileThatIsNotUtf8SaysSo() throws IOException {
    Files.writeString(folder.resolve("orders.yaml"), CONTRACT, StandardCharsets.UTF_16);

    assertThat(client.call("contracts", Map.of()).get(0).get("hasMistakes").asBoolean()).isTrue();
    assertThatThrownBy(() -> client.call("open", Map.of("path", "orders.yaml")))
        .hasMessageContaining("save it as UTF-8");
  }

  @Test
  void aPasswordDoesNotReachThePage() {
    assertThatThrownBy(() -> client.call("describe", draft("orders.yaml", CONTRACT)))
        .hasMessageContaining("No suitable driver")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aPortThatIsTakenIsNamed() {
    int port = server.address().getPort();

    assertThatThrownBy(
            () ->
                Studio.on(FileValidator.on(DataFile.of("a.csv")))
                    .withFolder(folder)
                    .withPort(port)
                    .start())
        .hasMessageStartingWith("cannot listen on port " + port);
  }

  /** On a socket, since an HTTP client chooses the Host itself. */
  private int status(String path, String... headers) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.address().getPort())) {
      String request =
          "GET "
              + path
              + " HTTP/1.1\r\n"
              + String.join("\r\n", headers)
              + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return Integer.parseInt(
          new String(socket.getInputStream().readAllBytes(), UTF_8).substring(9, 12));
    }
  }
}
