package dev.assay.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;

/** Calls a studio's endpoints as its page does. */
public record StudioClient(URI address) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * The endpoint's value.
   *
   * @throws IllegalStateException with its error
   */
  @CanIgnoreReturnValue
  public JsonNode call(String endpoint, Map<String, ?> request) {
    try {
      String lines =
          send(
              HttpRequest.newBuilder(address.resolve("api/" + endpoint))
                  .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(request))));
      JsonNode last = JSON.readTree(lines.lines().reduce("", (earlier, later) -> later));
      if (last.has("error")) {
        throw new IllegalStateException(last.get("error").asText());
      }
      return last.get("value");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The file at an address that is relative to the page's. */
  public String download(String relative) throws IOException {
    return send(HttpRequest.newBuilder(address.resolve(relative)));
  }

  /** A request's contract, with its first table shown. */
  public static Map<String, Object> draft(String path, String text) {
    return Map.of("path", path, "text", text, "table", 0);
  }

  private static String send(HttpRequest.Builder request) throws IOException {
    try {
      return HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .build()
          .send(request.build(), HttpResponse.BodyHandlers.ofString())
          .body();
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(interrupt);
    }
  }
}
