package dev.assay.studio.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * Refuses every request that is not the studio's own page's. The token is in the path and not in a
 * cookie, which a browser would also send to any other port of this machine.
 */
final class Guard {
  private final String token;

  Guard() {
    byte[] random = new byte[24];
    new SecureRandom().nextBytes(random);
    this.token = HexFormat.of().formatHex(random);
  }

  String token() {
    return token;
  }

  void check(Context request) {
    request
        .header("Cache-Control", "no-store")
        .header("Referrer-Policy", "same-origin")
        .header("X-Content-Type-Options", "nosniff")
        .header("X-Frame-Options", "SAMEORIGIN");
    if (!isLocal(request) || !hasToken(request)) {
      throw new ForbiddenResponse(
          "Open the whole address that the studio printed when it started.");
    }
  }

  /** A site that points its own name at this machine still sends that name as the Host. */
  private static boolean isLocal(Context request) {
    String host = String.valueOf(request.header("Host"));
    String origin = request.header("Origin");
    int port = request.req().getLocalPort();
    return host.matches("(127\\.0\\.0\\.1|localhost)" + (port == 80 ? "(:80)?" : ":" + port))
        && (origin == null || origin.equals("http://" + host));
  }

  private boolean hasToken(Context request) {
    String[] segments = request.path().split("/", 3);
    return segments.length > 1
        && MessageDigest.isEqual(segments[1].getBytes(UTF_8), token.getBytes(UTF_8));
  }
}
