package dev.assay.studio.internal.http;

import dev.assay.AssayException;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.util.JavalinBindException;
import java.net.URI;
import java.util.function.UnaryOperator;

/**
 * Serves the page, its endpoints and its downloads on the loopback address, under a random token.
 */
public final class WebServer implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  /**
   * A request holds up to two texts of a contract, each of at most 8 MiB before JSON escapes it.
   */
  private static final long LARGEST_REQUEST = 40L << 20;

  private final Guard guard = new Guard();
  private final Endpoints endpoints;
  private final Javalin javalin;

  public WebServer(Outputs outputs, UnaryOperator<String> messages) {
    Endpoints api = new Endpoints(messages);
    this.endpoints = api;
    this.javalin =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.showOldJavalinVersionWarning = false;
              config.startup.startupWatcherEnabled = false;
              config.http.maxRequestSize = LARGEST_REQUEST;
              config.http.compressionStrategy = CompressionStrategy.NONE;
              config.routes.before(guard::check);
              config.routes.get("/{token}", Assets::page);
              config.routes.get("/{token}/assets/<name>", Assets::file);
              config.routes.get("/{token}/output/{name}", outputs::serve);
              config.routes.post("/{token}/api/{name}", api::serve);
            });
  }

  public Endpoints endpoints() {
    return endpoints;
  }

  public void start(int port) {
    try {
      javalin.start(LOOPBACK, port);
    } catch (JavalinBindException taken) {
      throw new AssayException(
          "cannot listen on port " + port + ": it is in use or reserved; choose another");
    }
  }

  public URI address() {
    return URI.create("http://%s:%d/%s/".formatted(LOOPBACK, javalin.port(), guard.token()));
  }

  public URI singleUseAddress() {
    return address().resolve("/" + guard.newTicket());
  }

  @Override
  public void close() {
    try (endpoints) {
      javalin.stop();
    }
  }
}
