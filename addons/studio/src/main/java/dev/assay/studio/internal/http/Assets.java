package dev.assay.studio.internal.http;

import static java.util.Objects.requireNonNull;

import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page and the files that it loads, all from the class path. */
final class Assets {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
          + "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private static final Pattern NAME =
      Pattern.compile("(lit/|ace/|)((?:[\\w-]+/)?[\\w-]+\\.(js|css|png|svg))");

  /** The versions are those of the POM. */
  private static final Map<String, String> FOLDERS =
      Map.of(
          "", "META-INF/resources/assay/",
          "lit/", "META-INF/resources/webjars/lit-html/3.3.1/",
          "ace/", "META-INF/resources/webjars/ace/1.23.4/");

  private static final Map<String, String> TYPES =
      Map.of(
          "js", "text/javascript; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "png", "image/png",
          "svg", "image/svg+xml");

  private Assets() {}

  static void page(Context request) {
    if (request.path().endsWith("/")) {
      request
          .header("Content-Security-Policy", POLICY)
          .contentType("text/html; charset=utf-8")
          .result(open(FOLDERS.get("") + "studio/index.html"));
    } else {
      // Without the slash, the page's relative links would lose the token.
      request.redirect(request.path() + "/");
    }
  }

  static void file(Context request) {
    Matcher name = NAME.matcher(request.pathParam("name"));
    if (!name.matches()) {
      throw new NotFoundResponse();
    }
    request
        .contentType(requireNonNull(TYPES.get(name.group(3))))
        .result(open(FOLDERS.get(name.group(1)) + name.group(2)));
  }

  private static InputStream open(String resource) {
    InputStream content = Assets.class.getClassLoader().getResourceAsStream(resource);
    if (content == null) {
      throw new NotFoundResponse();
    }
    return content;
  }
}
