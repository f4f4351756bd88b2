package dev.assay.studio.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Refuses every request that is not the studio's own page's. The token is in the path and not in a
 * cookie, which a browser would also send to any other port of this machine.
 */
final class Guard {
  private final String token = randomText();
  private final Set<String> tickets = ConcurrentHashMap.newKeySet();

  String token() {
    return token;
  }

  /** A path that is redirected to the token's, once. */
  String newTicket() {
    String ticket = randomText();
    tickets.add("/" + ticket);
    return ticket;
  }

  void check(Context request) {
    request
        .header("Cache-Control", "no-store")
        .header("Referrer-Policy", "same-origin")
        .header("X-Content-Type-Options", "nosniff")
        .header("X-Frame-Options", "SAMEORIGIN");
    if (isLocal(request) && tickets.remove(request.path())) {
      request.redirect("/" + token + "/");
      request.skipRemainingHandlers();
    } else if (!isLocal(request) || !hasToken(request)) {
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

  private static String randomText() {
    byte[] random = new byte[24];
    new SecureRandom().nextBytes(random);
    return HexFormat.of().formatHex(random);
  }

  private boolean hasToken(Context request) {
    String[] segments = request.path().split("/", 3);
    return segments.length > 1
        && MessageDigest.isEqual(segments[1].getBytes(UTF_8), token.getBytes(UTF_8));
  }
}
