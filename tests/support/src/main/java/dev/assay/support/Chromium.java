package dev.assay.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Headless Chromium, driven through the few WebDriver commands that the tests need. */
public final class Chromium implements AutoCloseable {
  public static final String TAB = "\uE004";
  public static final String ENTER = "\uE007";
  public static final String ESCAPE = "\uE00C";
  public static final String HOME = "\uE011";
  public static final String LEFT = "\uE012";

  public static final String DOWN = "\uE015";

  private static final String CONTROL = "\uE009";
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process driver;
  private final String session;

  private Chromium(Process driver, Path browser) {
    this.driver = driver;
    String sessions = "http://127.0.0.1:" + port(driver) + "/session";
    Map<String, Object> options = Map.of("binary", browser.toString(), "args", flags());
    Map<String, Object> wanted =
        Map.of("goog:chromeOptions", options, "goog:loggingPrefs", Map.of("browser", "ALL"));
    JsonNode created =
        send("POST", sessions, Map.of("capabilities", Map.of("alwaysMatch", wanted)));
    this.session = sessions + "/" + created.get("sessionId").asText();
  }

  /** Skips the calling test if Chromium or its driver is not on the PATH. */
  public static Chromium start() throws IOException {
    Optional<Path> browser = onPath("chromium", "chromium-browser", "google-chrome");
    Optional<Path> program = onPath("chromedriver");
    assumeTrue(browser.isPresent() && program.isPresent(), "Needs chromium and chromedriver");
    Process driver =
        new ProcessBuilder(program.orElseThrow().toString(), "--port=0")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      return new Chromium(driver, browser.orElseThrow());
    } catch (RuntimeException failure) {
      driver.destroy();
      throw failure;
    }
  }

  public void open(Path page) {
    open(page.toUri());
  }

  public void open(URI address) {
    post("/url", Map.of("url", address.toString()));
  }

  /** Saves downloads here, without asking. */
  public void downloadTo(Path folder) {
    devTools(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", folder.toString()));
  }

  /** Presses a key while Ctrl is held. */
  public void pressWithControl(String key) {
    List<Map<String, String>> strokes =
        List.of(
            stroke("keyDown", CONTROL),
            stroke("keyDown", key),
            stroke("keyUp", key),
            stroke("keyUp", CONTROL));
    post(
        "/actions",
        Map.of("actions", List.of(Map.of("type", "key", "id", "keys", "actions", strokes))));
  }

  /** Loads a page afresh, as a link with this fragment does. */
  public void open(Path page, String fragment) {
    post("/url", Map.of("url", "about:blank"));
    post("/url", Map.of("url", page.toUri() + fragment));
  }

  /** Moves the "mouse" to an element, or taps it by "touch", at a share of its width. */
  public void point(String kind, String selector, double share) {
    JsonNode at =
        evalJson(
            """
            (e => {
              e.scrollIntoView({block: 'center'});
              const box = e.getBoundingClientRect();
              return [box.left + box.width * %s, box.top + box.height / 2].map(Math.round);
            })(document.querySelector(`%s`))"""
                .formatted(share, selector));
    List<Map<String, Object>> steps = new ArrayList<>();
    steps.add(Map.of("type", "pointerMove", "x", at.get(0).asInt(), "y", at.get(1).asInt()));
    if (kind.equals("touch")) {
      steps.add(Map.of("type", "pointerDown", "button", 0));
      steps.add(Map.of("type", "pointerUp", "button", 0));
    }
    Map<String, Object> pointer =
        Map.of(
            "type",
            "pointer",
            "id",
            kind,
            "parameters",
            Map.of("pointerType", kind),
            "actions",
            steps);
    post("/actions", Map.of("actions", List.of(pointer)));
  }

  /** Waits until the events that an action queued have been handled. */
  public void settle() {
    evalJson("new Promise(done => requestAnimationFrame(() => setTimeout(done, 30)))");
  }

  public void emulate(int width, int height, String colorScheme) {
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    devTools(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colorScheme))));
  }

  /** The value of a JavaScript expression, once any promise has settled. */
  public String eval(String expression) {
    return evalJson(expression).asText();
  }

  /** An expression's value for each element {@code e} that matches and is not hidden. */
  public List<String> each(String selector, String expression) {
    List<String> values = new ArrayList<>();
    evalJson(
            "[...document.querySelectorAll(`%s`)].filter(e => e.checkVisibility()).map(e => %s)"
                .formatted(selector, expression))
        .forEach(value -> values.add(value.asText()));
    return values;
  }

  public List<String> texts(String selector) {
    return each(selector, "e.textContent.trim().replace(/\\s+/g, ' ')");
  }

  public void click(String selector) {
    JsonNode element = post("/element", Map.of("using", "css selector", "value", selector));
    post("/element/" + element.elements().next().asText() + "/click", Map.of());
  }

  public void press(String keys) {
    List<Map<String, String>> strokes =
        keys.codePoints()
            .mapToObj(Character::toString)
            .flatMap(key -> Stream.of("keyDown", "keyUp").map(t -> stroke(t, key)))
            .toList();
    post(
        "/actions",
        Map.of("actions", List.of(Map.of("type", "key", "id", "keys", "actions", strokes))));
  }

  public String clipboard() {
    post(
        "/permissions", Map.of("descriptor", Map.of("name", "clipboard-read"), "state", "granted"));
    return eval("navigator.clipboard.readText()");
  }

  /** What reached the console since the last call: script errors and refused loads. */
  public List<String> console() {
    return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
  }

  public void screenshot(Path file) throws IOException {
    String png = devTools("Page.captureScreenshot", Map.of()).get("data").asText();
    Files.write(file, Base64.getDecoder().decode(png));
  }

  @Override
  public void close() {
    try {
      send("DELETE", session, Map.of());
    } finally {
      driver.destroy();
    }
  }

  @CanIgnoreReturnValue
  private JsonNode evalJson(String expression) {
    return post("/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
  }

  @CanIgnoreReturnValue
  private JsonNode devTools(String command, Map<String, Object> parameters) {
    return post("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
  }

  @CanIgnoreReturnValue
  private JsonNode post(String path, Object body) {
    return send("POST", session + path, body);
  }

  @CanIgnoreReturnValue
  private JsonNode send(String method, String url, Object body) {
    try {
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(url))
              .timeout(Duration.ofMinutes(3))
              .method(method, HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))
              .build();
      HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() != 200) {
        throw new IllegalStateException(response.body());
      }
      return JSON.readTree(response.body()).get("value");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(interrupt);
    }
  }

  private static Map<String, String> stroke(String type, String key) {
    return Map.of("type", type, "value", key);
  }

  private static String port(Process driver) {
    BufferedReader output = driver.inputReader();
    return output
        .lines()
        .map(STARTED::matcher)
        .filter(Matcher::find)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("chromedriver did not start"))
        .group(1);
  }

  private static List<String> flags() {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--hide-scrollbars",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"));
    if (System.getProperty("user.name").equals("root")) {
      // Chromium does not start as root with its sandbox on.
      flags.add("--no-sandbox");
    }
    return flags;
  }

  private static Optional<Path> onPath(String... names) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv().getOrDefault("PATH", ""))
        .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
